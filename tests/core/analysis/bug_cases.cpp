#include "tests/core/analysis/bug_cases.h"

#include "serialization/recording/recording_file.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <nlohmann/json.hpp>

namespace fw::test {

std::vector<std::string> bugCaseNames() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(sourceFolder() / "tests/data/bugs")) {
        if (entry.path().extension() == ".json") {
            names.insert(entry.path().stem().string());
        }
    }
    return {names.begin(), names.end()};
}

BugCase loadBugCase(const std::string& name) {
    const auto file = nlohmann::ordered_json::parse(readBytes(sourceFolder() / "tests/data/bugs" / (name + ".json")));
    std::string input;
    for (const auto& line : file.at("input")) {
        input += line.dump() + '\n';
    }
    const auto setupOf = [&](const char* key) {
        RunSetup setup{parseScene(file.at(key).dump(), debugRegistry())->scene, parseRecording(input)->recording,
                       file.at("frames").get<FrameNumber>()};
        for (const std::string& list : {std::string("files"), key + std::string("Files")}) {
            const auto files = file.value(list, nlohmann::ordered_json::object());
            for (const auto& [path, content] : files.items()) {
                setup.files[path] = content.is_string() ? content.get<std::string>() : content.dump();
            }
        }
        return setup.files.empty() ? setup : projectRun(setup.scene, setup.files, setup.lastFrame, setup.recording);
    };
    return {file.contains("bug") ? std::optional(setupOf("bug")) : std::nullopt, setupOf("fixed"),
            file.value("culprits", std::set<std::string>()), file.value("code", "")};
}

Analysis analysisOf(RunSetup setup) {
    SearchProgress progress;
    auto analysis = analyze(std::move(setup), debugRegistry(), progress);
    if (!analysis) {
        throw std::invalid_argument(analysis.error().text());
    }
    return *analysis;
}

std::vector<std::string> headsOf(const std::vector<Finding>& findings) {
    std::vector<std::string> heads;
    for (const Finding& finding : findings) {
        heads.push_back(finding.code);
        for (const ObjectId& id : finding.objects) {
            heads.back() += ' ' + id;
        }
    }
    return heads;
}

} // namespace fw::test
