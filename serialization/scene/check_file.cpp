#include "serialization/scene/check_file.h"

#include "core/base/limits.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

#include <unordered_map>

namespace fw {
namespace {

/// Finds the line and column of a place in the scene.
class Locator {
public:
    explicit Locator(const ParsedScene& parsed) : parsed_(parsed) {}

    Diagnostic locate(const SceneProblem& problem) {
        const ScenePlace& place = problem.place;
        const TextSource& main = parsed_.sources.front();
        if (!place.scriptFile.empty() && place.scriptLine > 0) {
            return {problem.severity, nameBeside(main.name(), parsed_.scene.folder, {place.scriptFile}),
                    place.scriptLine, 1, problem.message};
        }
        if (place.object.empty()) {
            static_cast<void>(scratch_.parseValueAt(main, parsed_.settingsOffset));
            return main.at(narrowed(scratch_.root(), place.property).offset, problem.message, problem.severity);
        }
        const auto [origin, index] = find(place);
        if (current_ != std::pair(origin, index)) {
            current_ = {origin, index};
            static_cast<void>(origin->reread(index, object_));
        }
        return origin->source->at(nodeOf(object_.root(), place).offset, problem.message, problem.severity);
    }

private:
    using Found = std::pair<const ListOrigin*, std::size_t>;

    static const JsonNode& narrowed(const JsonNode& node, std::string_view key) { return node[key] ? node[key] : node; }

    static const JsonNode& nodeOf(const JsonNode& object, const ScenePlace& place) {
        const auto element = [](const JsonNode& list, int index) {
            return &list.element(static_cast<std::size_t>(index));
        };
        const JsonNode* node = &object;
        if (place.overrideIndex >= 0) {
            node = element(object["overrides"], place.overrideIndex);
        } else if (place.component >= 0) {
            node = element(object["components"], place.component);
        }
        if (place.rule >= 0) {
            const JsonNode* rule = element((*node)[place.overrideIndex >= 0 ? "value" : "rules"], place.rule);
            node = *rule ? rule : node;
        }
        return *node ? narrowed(*node, place.property) : object;
    }

    Found find(const ScenePlace& place) {
        if (objects_.empty()) {
            const auto add = [&](const std::string& prefab, const ObjectList& list, const ListOrigin& origin) {
                for (std::size_t index = 0; index < list.size(); ++index) {
                    objects_.emplace(prefab + '/' + list[index].id, Found(&origin, index));
                }
            };
            add({}, parsed_.scene.objects, parsed_.objects);
            for (std::size_t index = 0; index < parsed_.prefabs.size(); ++index) {
                add(parsed_.scene.prefabs[index].name, parsed_.scene.prefabs[index].objects, parsed_.prefabs[index]);
            }
        }
        return objects_.at(place.prefab + '/' + place.object);
    }

    const ParsedScene& parsed_;
    std::unordered_map<std::string, Found> objects_;
    Found current_;
    JsonDocument object_; ///< The current one, read again.
    JsonDocument scratch_;
};

} // namespace

std::vector<Diagnostic> checkSceneFile(const std::filesystem::path& path, const Registry& registry,
                                       const ProjectNames* project) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return {text.error()};
    }
    ParsedScene parsed;
    parsed.diagnostics = DiagnosticList(DiagnosticList::Detail::Full);
    placeAtFile(parsed.scene, path);
    readScene(std::move(*text), folderOfFile(path), registry, parsed);
    return checkParsedScene(parsed, registry, {.project = project});
}

std::vector<Diagnostic> checkParsedScene(ParsedScene& parsed, const Registry& registry, CheckOptions options) {
    DiagnosticList& diagnostics = parsed.diagnostics;
    options.unknownNames = false;
    options.decodeAssets = true;
    if (parsed.recognised) {
        const bool loads = !diagnostics.hasErrors();
        Locator locator(parsed);
        for (const auto& problem : checkScene(parsed.scene, registry, options)) {
            // Parts that the reader dropped after an error would be reported a second time.
            const bool follows = problem.code == "bad-prefab" || problem.code == "refused-rule" ||
                                 problem.code == "stale-override" ||
                                 (problem.code == "missing-prefab" && problem.severity == Severity::Error);
            if (loads || !follows) {
                diagnostics.add(locator.locate(problem));
            }
        }
    }
    return diagnostics.take();
}

} // namespace fw
