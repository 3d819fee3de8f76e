#include "serialization/scene/check_file.h"

#include "core/base/limits.h"
#include "core/check/check_scene.h"
#include "serialization/scene/scene_paths.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>
#include <unordered_map>

namespace fw {
namespace {

/// Finds the line and column of a place in the scene.
class Locator {
public:
    explicit Locator(const SceneReading& reading) : reading_(reading) {}

    Diagnostic locate(const SceneProblem& problem) {
        const ScenePlace& place = problem.place;
        const TextSource& main = reading_.sources.front();
        if (!place.scriptFile.empty() && place.scriptLine > 0) {
            return {problem.severity, nameBeside(main.name(), reading_.scene.folder, {place.scriptFile}),
                    place.scriptLine, 1, problem.message};
        }
        if (place.object.empty()) {
            static_cast<void>(scratch_.parseValueAt(main, reading_.settingsOffset));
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
            add({}, reading_.scene.objects, reading_.objects);
            for (std::size_t index = 0; index < reading_.prefabs.size(); ++index) {
                add(reading_.scene.prefabs[index].name, reading_.scene.prefabs[index].objects, reading_.prefabs[index]);
            }
        }
        return objects_.at(place.prefab + '/' + place.object);
    }

    const SceneReading& reading_;
    std::unordered_map<std::string, Found> objects_;
    Found current_;
    JsonDocument object_; ///< The current one, read again.
    JsonDocument scratch_;
};

} // namespace

std::vector<Diagnostic> checkSceneFile(const std::filesystem::path& path, const Registry& registry) {
    auto text = TextSource::read(path, limits::sceneFileBytes);
    if (!text) {
        return {text.error()};
    }
    SceneReading reading;
    Findings& findings = reading.findings = Findings(Findings::Detail::Full);
    readScene(std::move(*text), folderOfFile(path), registry, reading);
    if (reading.understood) {
        const bool loads = !findings.hasErrors();
        Locator locator(reading);
        for (const auto& problem : checkScene(reading.scene, registry, {.unknownNames = false, .decodeAssets = true})) {
            // What the reader had to leave out would be blamed a second time.
            const bool follows = problem.code == "bad-prefab" || problem.code == "refused-rule" ||
                                 problem.code == "stale-override" ||
                                 (problem.code == "missing-prefab" && problem.severity == Severity::Error);
            if (loads || !follows) {
                findings.add(locator.locate(problem));
            }
        }
    }
    return findings.take();
}

} // namespace fw
