#pragma once

#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {

/// Loads and saves with the built-in components.
class SceneFileTest : public testing::Test {
protected:
    /// A scene with these objects, which start on line 2.
    static std::string withObjects(const std::string& objects, const std::string& more = {}) {
        return R"({"format": "framewalk-scene", "version": 1, )" + more + "\"objects\": [\n" + objects + "\n]}";
    }

    [[nodiscard]] LoadedScene parse(const std::string& text) const {
        return orThrow(parseScene(text, registry, "a.json"));
    }
    [[nodiscard]] Scene load(const std::filesystem::path& path) const {
        return orThrow(loadScene(path, registry)).scene;
    }
    [[nodiscard]] std::string formatted(const std::string& text) const {
        return sceneText(parse(text).scene, registry);
    }

    [[nodiscard]] std::string errorOf(const std::string& text) const {
        const auto loaded = parseScene(text, registry, "a.json");
        return loaded ? "no error" : loaded.error().text();
    }

    [[nodiscard]] std::string save(const Scene& scene, const std::filesystem::path& path,
                                   std::span<const Prefab> untouched = {}) const {
        const auto saved = saveScene(scene, path, registry, untouched);
        return saved ? "saved" : saved.error().message;
    }

    static std::vector<std::string> textsOf(const std::vector<Diagnostic>& diagnostics) {
        std::vector<std::string> texts;
        texts.reserve(diagnostics.size());
        for (const Diagnostic& diagnostic : diagnostics) {
            texts.push_back(diagnostic.text());
        }
        return texts;
    }

    Registry registry = Registry::withBuiltIns();
    TempFolder folder;

private:
    static LoadedScene orThrow(Result<LoadedScene> loaded) {
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        return std::move(*loaded);
    }
};

} // namespace fw::test
