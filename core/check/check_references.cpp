#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/check/project_names.h"

namespace fw {
namespace {

/// The prefab whose own ids a reference that stands in `prefab` can mean.
std::string_view lookupScopeOf(const IndexedReference& reference, std::string_view prefab) {
    return isComparison(reference.form) ? std::string_view() : prefab;
}

} // namespace

void Checker::checkReferences() {
    forEachSavedReference(references_, resolver_, *object_, [this](const SavedReference& saved) {
        const IndexedReference& reference = saved.reference;
        const bool isLink = reference.component < 0 && reference.overrideIndex < 0;
        const bool exists = reference.kind == ReferenceKind::Prefab
                                ? index_.hasPrefab(saved.target)
                                : index_.isReachable(saved.target, lookupScopeOf(reference, prefab_));
        // A missing link is an error, which `checkInstance` reports.
        if (!exists && reference.counts && !isLink && reference.form != ReferenceForm::PossiblyCompared &&
            !mayBeInAnotherScene(reference, saved.target)) {
            reportDangling(saved);
        }
    });
}

bool Checker::mayBeInAnotherScene(const IndexedReference& reference, std::string_view name) {
    const ReferenceKind kind = reference.kind;
    const ProjectNames* project = options_.project;
    if (project == nullptr) {
        return options_.prefabsAlone && kind == ReferenceKind::Object;
    }
    if (kind == ReferenceKind::Object && project->isPersistent(name)) {
        return true;
    }
    return (kind == ReferenceKind::Object ? project->hasObject(name) : project->hasPrefab(name)) &&
           (options_.prefabsAlone || reference.module != nullptr || index_.outlastsScene(*object_, prefab_));
}

void Checker::reportDangling(const SavedReference& saved) {
    const IndexedReference& reference = saved.reference;
    // A file's problem is reported once, however many objects use it.
    if (saved.scriptFile != nullptr &&
        !danglingInFiles_.emplace(saved.scriptFile->path, reference.line, saved.target).second) {
        return;
    }
    const bool isPrefab = reference.kind == ReferenceKind::Prefab;
    const bool inScript = reference.line > 0;
    const std::string_view property = reference.rule >= 0 ? reference.field
                                      : !inScript         ? reference.property
                                      : saved.scriptFile  ? "file"
                                                          : "source";
    std::string message = !inScript ? inQuotes(reference.field.empty() ? reference.property : reference.field)
                                    : std::string(spellingOf(reference.call));
    if (inScript && saved.scriptFile == nullptr) {
        message = "line " + std::to_string(reference.line) + ": " + message;
    }
    message += isPrefab ? " names the missing prefab " + inQuotes(saved.target) + index_.hintForPrefab(saved.target)
                        : " names the missing object " + inQuotes(saved.target) +
                              index_.hintForObject(saved.target, lookupScopeOf(reference, prefab_));
    ScenePlace& place = report(Severity::Warning, isPrefab ? "missing-prefab" : "dangling-reference",
                               {reference.component, reference.overrideIndex, reference.rule, property}, message)
                            .place;
    place.scriptFile = saved.scriptFile != nullptr ? saved.scriptFile->path : "";
    place.scriptLine = reference.line;
}

} // namespace fw
