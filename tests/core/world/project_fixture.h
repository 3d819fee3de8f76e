#pragma once

#include "tests/support/files.h"
#include "tests/support/test_world.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {

/// A project on disk, whose scenes a test writes and plays.
class ProjectFixture : public testing::Test {
protected:
    ProjectFixture() { folder.write("game/framewalk.json", R"({"format": "framewalk-project", "version": 1})"); }

    std::filesystem::path write(const std::string& path, const std::string& text) {
        return folder.write("game/" + path, text);
    }
    /// `members` is what follows the format and version, without the outer braces.
    std::filesystem::path writeScene(const std::string& path, const std::string& members) {
        return write(path, R"({"format": "framewalk-scene", "version": 1, )" + members + "}");
    }
    /// Writes it as `scenes/one.json`. Throws if it is refused.
    Scene firstScene(const std::string& members) {
        auto loaded = loadScene(writeScene("scenes/one.json", members), registry);
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        return std::move(loaded->scene);
    }
    static WorldOptions withScenes(Recording recording = {}) {
        WorldOptions options;
        options.recording = std::move(recording);
        options.readScene = readSceneFile;
        return options;
    }

    TempFolder folder;
    Registry registry = Registry::withBuiltIns();
};

} // namespace fw::test
