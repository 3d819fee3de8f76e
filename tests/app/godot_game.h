#pragma once

#include "tests/app/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace fw::test {

/// A copy of a project in tests/data/godot, which the real engine plays plainly or for `framewalk record`.
class GodotGame {
public:
    using Lines = std::vector<nlohmann::json>;

    explicit GodotGame(const std::string& name) {
        copy(sourceFolder() / "tests/data/godot" / name, project(), std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] std::filesystem::path project() const { return folder.path() / "my game"; }

    /// Runs a program that takes `data` for the user's data folder.
    [[nodiscard]] Outcome run(std::vector<std::string> command) const {
        command.insert(command.begin(), "XDG_DATA_HOME=" + (folder.path() / "data").string());
        return runProcess("/usr/bin/env", command, folder.path());
    }

    /// What it prints without the recorder, until it quits.
    [[nodiscard]] std::string playPlainly() const {
        const std::string out = run({"godot3-server", "--path", project().string(), "--fixed-fps", "60"}).out;
        return out.substr(out.find('\n', out.find('\n') + 1) + 1); // After the engine's greeting.
    }

    void record(int frames, const std::string& trace = "trace.jsonl") {
        const Outcome outcome = run({programPath().string(), "record", "my game/project.godot", "--frames",
                                     std::to_string(frames), "-o", trace});
        lines_.clear();
        std::istringstream text(readBytes(folder.path() / trace));
        for (std::string line; std::getline(text, line);) {
            lines_.push_back(nlohmann::json::parse(line));
        }
        ASSERT_GT(lines_.size(), 1U) << outcome.err;
    }

    /// The lines of the last trace that have all the members of `pattern`.
    [[nodiscard]] Lines linesLike(const nlohmann::json& pattern) const {
        Lines found;
        std::copy_if(lines_.begin(), lines_.end(), std::back_inserter(found), [&](nlohmann::json line) {
            const nlohmann::json before = line;
            line.update(pattern);
            return line == before;
        });
        return found;
    }

    /// The one such line.
    [[nodiscard]] nlohmann::json lineLike(const nlohmann::json& pattern) const {
        const Lines found = linesLike(pattern);
        EXPECT_EQ(found.size(), 1U) << pattern;
        return found.empty() ? nlohmann::json::object() : found.front();
    }

    [[nodiscard]] std::string prints() const {
        std::string text;
        for (const nlohmann::json& line : linesLike({{"kind", "log"}})) {
            text += line["message"].get<std::string>() + '\n';
        }
        return text;
    }

    /// Also checks that the trace is read without a warning.
    [[nodiscard]] std::string why(const std::string& object, int frame, const std::string& value = "") const {
        std::vector<std::string> arguments{"why", "trace.jsonl", "--object", object, "--frame", std::to_string(frame)};
        if (!value.empty()) {
            arguments.insert(arguments.end(), {"--value", value});
        }
        const Outcome outcome = runProgram(arguments, folder.path());
        EXPECT_EQ(outcome.err, "");
        return outcome.out;
    }

    TempFolder folder;

private:
    Lines lines_;
};

} // namespace fw::test
