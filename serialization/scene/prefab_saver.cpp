#include "serialization/scene/prefab_saver.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/check/vocabulary.h"
#include "core/scene/comments.h"

#include <algorithm>

namespace fw {
namespace {

/// The prefab as that file would list it.
Prefab asListedIn(const StoredPrefab& stored, const Prefab& prefab, const Comments& comments = {}) {
    if (!prefab.file.path.empty()) {
        return {prefab.name, {}, {stored.fromScene.apply(prefab.file.path)}, comments};
    }
    Prefab entry{prefab.name, prefab.objects, {}, comments, prefab.contentComments};
    for (SceneObject& object : entry.objects) {
        stored.fromScene.apply(object);
    }
    return entry;
}

/// A stored prefab's overrides have no types, so only its text can be compared.
std::string listedText(Prefab entry, const Registry& registry) {
    Scene content;
    content.objects = std::move(entry.objects);
    for (SceneObject& object : content.objects) {
        dropComments(object);
    }
    return pathToUtf8(pathFromUtf8(entry.file.path).lexically_normal()) + writePrefabFile(content, registry).text;
}

/// Those that a file's objects name, directly or through the prefabs that are written out in it.
PrefabNames namesInFile(const Scene& content) {
    PrefabNames names;
    addPrefabsNamedByValues(content.objects, names);
    for (std::size_t count = 0; count != names.size();) {
        count = names.size();
        for (const Prefab& entry : content.prefabs) {
            if (names.contains(entry.name)) {
                addPrefabsNamedByValues(entry.objects, names);
            }
        }
    }
    return names;
}

} // namespace

PrefabSaver::PrefabSaver(const Scene& scene, SceneFolder folder, const Registry& registry,
                         std::span<const Prefab> untouched)
    : scene_(scene), folder_(std::move(folder)), registry_(registry), untouched_(untouched), uses_(scene) {}

Result<void> PrefabSaver::planForScene(const std::filesystem::path& path) {
    return planOthers(nullptr, path);
}

Result<void> PrefabSaver::planForPrefab(const Prefab& main, const std::filesystem::path& path) {
    auto target = readStoredPrefab({pathToUtf8(realPath(path))}, SceneFolder(folder_.path()), registry_);
    if (const auto others = target ? planOthers(&main, path) : target.error(); !others) {
        return others;
    }
    // Under another name, it takes along what only its old file holds.
    const Result<StoredPrefab>& source = storedOf(main);
    const bool isMoved = !source || realPath(source->path) != target->path;
    if (source && isMoved) {
        target->content = source->content;
        const PathRebaser rebaser(folderOfFile(source->path), folderOfFile(path));
        rewriteFilePaths(target->content, [&](std::string& inFile) { inFile = rebaser.apply(inFile); });
    }
    std::vector<const Prefab*> unplaced;
    for (const Prefab& prefab : scene_.prefabs) {
        if (&prefab != &main &&
            (prefab.file.path.empty() ? !kept_.contains(prefab.name) : prefab.broughtBy.path.empty())) {
            unplaced.push_back(&prefab);
        }
    }
    Scene content = target->contentWith(main);
    fitList(*target, namesNeededBy(main, unplaced), content);
    for (Prefab& entry : content.prefabs) {
        if (entry.name == main.name) {
            entry = {entry.name, {}, {pathToUtf8(target->path.filename())}, entry.comments};
        } else if (const Prefab* listed = scene_.findPrefab(entry.name)) {
            entry = asListedIn(*target, *listed, entry.comments);
        }
    }
    return planText(main, *target, content, isMoved);
}

PrefabNames PrefabSaver::brought() const {
    if (kept_.empty()) {
        return {};
    }
    PrefabNames used;
    addPrefabsNamedByValues(scene_.objects, used);
    for (const Prefab& prefab : scene_.prefabs) {
        if (prefab.file.path.empty() && !kept_.contains(prefab.name)) {
            addPrefabsNamedByValues(prefab.objects, used);
        }
    }
    PrefabNames names = kept_;
    std::erase_if(names, [&](const std::string& name) { return used.contains(name); });
    return names;
}

Result<void> PrefabSaver::write() const {
    for (const auto& [file, text] : texts_) {
        std::error_code ignored;
        std::filesystem::create_directories(file.parent_path(), ignored);
        if (const auto written = replaceAtomically(file, text); !written) {
            return written;
        }
    }
    return {};
}

bool PrefabSaver::isUntouched(const Prefab& prefab) const {
    return std::ranges::find(untouched_, prefab) != untouched_.end();
}

const Result<StoredPrefab>& PrefabSaver::storedOf(const Prefab& prefab) {
    auto found = stored_.find(prefab.file.path);
    if (found == stored_.end()) {
        found = stored_.emplace(prefab.file.path, readStoredPrefab(prefab.file, folder_, registry_)).first;
    }
    return found->second;
}

Result<void> PrefabSaver::planOthers(const Prefab* main, const std::filesystem::path& path) {
    const bool listsMatter = std::ranges::any_of(
        scene_.prefabs, [&](const Prefab& prefab) { return !prefab.broughtBy.path.empty() || !isUntouched(prefab); });
    for (const Prefab& prefab : scene_.prefabs) {
        if (prefab.file.path.empty() || &prefab == main ||
            (main != nullptr && prefab.file == main->file && isUntouched(prefab))) {
            continue;
        }
        if (const auto file = folder_.locate(prefab.file); file && realPath(*file) == realPath(path)) {
            return failure(main != nullptr
                               ? "it would share this file with the prefab " + inQuotes(prefab.name)
                               : "the scene would share this file with its prefab " + inQuotes(prefab.name));
        }
        const bool isSettled = !listsMatter && folder_.isRegularFile(prefab.file);
        if (const auto planned = isSettled ? Result<void>() : planFile(prefab); !planned) {
            return planned;
        }
    }
    return {};
}

Result<void> PrefabSaver::planFile(const Prefab& prefab) {
    const Result<StoredPrefab>& stored = storedOf(prefab);
    const bool keepsObjects = isUntouched(prefab) && folder_.isRegularFile(prefab.file);
    if (!stored || (keepsObjects && stored->hasErrors)) {
        return keepsObjects ? Result<void>() : stored.error();
    }
    if (!stored->exists && isUntouched(prefab) && !folder_.holds(prefab.file)) {
        return failure("the file of the prefab " + inQuotes(prefab.name) +
                           " is missing, and lies outside the project's folder",
                       pathToUtf8(stored->path));
    }
    Scene content = keepsObjects ? stored->content : stored->contentWith(prefab);
    const bool isEdited =
        !keepsObjects && writePrefabFile(content, registry_).text != writePrefabFile(stored->content, registry_).text;
    for (Prefab& entry : content.prefabs) {
        const Prefab* listed = scene_.findPrefab(entry.name);
        if (listed != nullptr && follows(entry, *listed, prefab, *stored)) {
            entry = asListedIn(*stored, *listed, entry.comments);
        }
    }
    if (isEdited) {
        fitList(*stored, namesNeededBy(prefab), content);
    }
    for (const Prefab& entry : content.prefabs) {
        const Prefab* listed = scene_.findPrefab(entry.name);
        if (listed != nullptr && listed->broughtBy == prefab.file && findField(content.unknown, "prefabs") == nullptr) {
            kept_.insert(entry.name);
        }
    }
    return planText(prefab, *stored, content, false);
}

Result<void> PrefabSaver::planText(const Prefab& prefab, const StoredPrefab& stored, const Scene& content,
                                   bool always) {
    const auto [text, fault] = writePrefabFile(content, registry_);
    if (stored.exists && !always && text == writePrefabFile(stored.content, registry_).text) {
        return {};
    }
    if (fault) {
        return failure(Subject{prefab.name}.prefix() + *fault, pathToUtf8(stored.path));
    }
    if (texts_.try_emplace(realPath(stored.path), text).first->second != text) {
        return failure("a prefab would share this file with another prefab", pathToUtf8(stored.path));
    }
    return {};
}

/// Whether an edit of the scene's prefab `listed` goes into the file's entry of that name. A scene may have a prefab of
/// its own under the name, which must not replace the one that other scenes get.
bool PrefabSaver::follows(const Prefab& entry, const Prefab& listed, const Prefab& owner,
                          const StoredPrefab& stored) const {
    if (isUntouched(listed)) {
        return false;
    }
    if (listed.broughtBy == owner.file) {
        return listed.file.path.empty() ||
               listedText(entry, registry_) != listedText(asListedIn(stored, listed), registry_);
    }
    const auto before = std::ranges::find(untouched_, listed.name, &Prefab::name);
    return before != untouched_.end() && before->file.path.empty() && folder_.holds(owner.file) &&
           listedText(entry, registry_) == listedText(asListedIn(stored, *before), registry_);
}

/// What the owner's file must list, if it is to list `waiting` too.
PrefabNames PrefabSaver::namesNeededBy(const Prefab& owner, std::vector<const Prefab*> waiting) {
    PrefabNames needed;
    for (const Prefab* prefab : waiting) {
        needed.insert(prefab->name);
    }
    waiting.push_back(&owner);
    while (!waiting.empty()) {
        const Prefab& user = *waiting.back();
        waiting.pop_back();
        // Another file lists what it needs, unless it is an old one that stays as it is.
        const Scene* other = nullptr;
        if (&user != &owner && !user.file.path.empty()) {
            const Result<StoredPrefab>& stored = storedOf(user);
            if (!stored || !stored->exists || (!untouched_.empty() && !isUntouched(user))) {
                continue;
            }
            other = &stored->content;
        }
        for (const std::string& name : uses_.namedBy(user.objects)) {
            const Prefab* used = scene_.findPrefab(name);
            if (used != nullptr && (other == nullptr || other->findPrefab(name) == nullptr) &&
                needed.insert(name).second) {
                waiting.push_back(used);
            }
        }
    }
    return needed;
}

/// An entry that the file's objects never named was put there by hand, perhaps for a name that a script computes.
void PrefabSaver::fitList(const StoredPrefab& stored, const PrefabNames& needed, Scene& content) const {
    for (const Prefab& prefab : scene_.prefabs) {
        if (needed.contains(prefab.name) && content.findPrefab(prefab.name) == nullptr) {
            content.prefabs.push_back(asListedIn(stored, prefab));
        }
    }
    const PrefabNames before = namesInFile(stored.content);
    const PrefabNames after = namesInFile(content);
    std::erase_if(content.prefabs, [&](const Prefab& entry) {
        return !needed.contains(entry.name) && !after.contains(entry.name) &&
               (before.contains(entry.name) || scene_.findPrefab(entry.name) == nullptr);
    });
}

} // namespace fw
