#pragma once

#include "core/check/check_scene.h"
#include "tests/core/script/script_run.h"
#include "tests/support/files.h"

namespace fw::test {

/// A project on disk, whose scenes are in its folder `scenes`.
class ScriptProject : public testing::Test {
protected:
    ScriptProject() {
        folder_.write("game/framewalk.json", R"({"format": "framewalk-project", "version": 1})");
        write("scenes/one.json", "");
    }

    void write(const std::string& path, std::string_view text) { folder_.write("game/" + path, text); }
    [[nodiscard]] Scene placed(Scene scene) const {
        scene.folder = folder_.path() / "game/scenes";
        scene.pathInProject = "scenes/one.json";
        return scene;
    }
    /// With an object for each source: `a`, `b` and so on.
    [[nodiscard]] Scene running(const Lines& sources) const {
        Scene scene;
        for (const std::string& source : sources) {
            scene.objects.push_back(scripted(std::string(1, static_cast<char>('a' + scene.objects.size())), source));
        }
        return placed(scene);
    }
    /// `lib/a.lua:3 script-error`
    [[nodiscard]] static Lines checked(const Scene& scene, CheckOptions options = {}) {
        Lines found;
        for (const SceneProblem& problem : checkScene(scene, scriptRegistry(), options)) {
            found.push_back(problem.place.scriptFile + ":" + std::to_string(problem.place.scriptLine) + " " +
                            problem.code);
        }
        return found;
    }

    TempFolder folder_;
};

} // namespace fw::test
