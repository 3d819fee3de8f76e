#include "core/debug/playback/player.h"
#include "core/debug/why/why.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_text.h"
#include "serialization/recording/recording_file.h"
#include "serialization/trace/trace_reader.h"
#include "serialization/trace/trace_writer.h"
#include "tests/fuzz/targets.h"
#include "tests/support/comments.h"

#include <framewalk/scene_file.h>

#include <sstream>

namespace fw::test {

namespace {

/// One member of each conformance case that has it, as JSON. A list comes as one element a line.
std::vector<std::string> partsOfCases(std::string_view key) {
    std::vector<std::string> parts;
    for (std::string& bytes : seedsFrom("tests/conformance", {".json"})) {
        auto text = TextSource::decode(std::move(bytes), "case");
        JsonDocument document;
        if (!text || !document.parse(*text) || !document.root()[key]) {
            continue;
        }
        const JsonNode& part = document.root()[key];
        std::string lines;
        for (const JsonNode& element : part) {
            lines += opaqueFrom(element).text + "\n";
        }
        parts.push_back(part.isArray() ? lines : opaqueFrom(part).text);
    }
    return parts;
}

std::vector<std::string> sceneSeeds() {
    std::vector<std::string> seeds = partsOfCases("scene");
    for (const char* folder : {"resources/examples", "tests/data/comments"}) {
        for (std::string& file : seedsFrom(folder, {".json"})) {
            seeds.push_back(std::move(file));
        }
    }
    return seeds;
}

std::vector<std::string> traceSeeds() {
    const Registry registry = Registry::withBuiltIns();
    std::vector<std::string> seeds;
    for (const std::string& text : partsOfCases("scene")) {
        std::ostringstream out;
        if (const auto loaded = parseScene(text, registry)) {
            const auto writer = makeTraceWriter(TraceFormat::Jsonl, out);
            WorldOptions options;
            options.observer = writer.get();
            (*World::create(loaded->scene, registry, options))->runThrough(3);
            static_cast<void>(writer->finish());
        }
        seeds.push_back(out.str());
    }
    return seeds;
}

} // namespace

FuzzTarget sceneTarget() {
    const auto run = [registry = std::make_shared<Registry>(Registry::withBuiltIns())](const std::string& bytes) {
        const auto first = parseScene(bytes, *registry);
        if (!first) {
            return;
        }
        const std::string saved = sceneText(first->scene, *registry);
        const auto second = parseScene(saved, *registry);
        if (!second) {
            reportFinding("a saved scene does not load: " + second.error().text());
        }
        if (sceneText(second->scene, *registry) != saved) {
            reportFinding("a second save gives other bytes");
        }
        // The saved text also holds the comments of any prefab file that the input names.
        if (!std::ranges::includes(commentsIn(saved), commentsIn(TextSource::decode(bytes, {})->text()))) {
            reportFinding("a save loses a comment");
        }
    };
    return {run, &sceneSeeds};
}

FuzzTarget recordingTarget() {
    const auto run = [](const std::string& bytes) {
        if (const auto first = parseRecording(bytes)) {
            const auto second = parseRecording(recordingText(first->recording));
            if (!second || second->recording != first->recording) {
                reportFinding("a recording changes when it is saved");
            }
        }
    };
    return {run, [] { return partsOfCases("input"); }};
}

FuzzTarget traceTarget() {
    const auto run = [](const std::string& bytes) {
        if (auto loaded = readTrace(std::make_unique<std::istringstream>(bytes), "input")) {
            // A history that is not sound shows only when it is walked.
            const auto player = std::move(loaded->player);
            for (int steps = 0; steps < 20 && player->step(Step::Frame); ++steps) {
                for (Serial serial = 1; serial <= std::min<Serial>(player->history().lastSerial(), 4); ++serial) {
                    static_cast<void>(explain(player->moment(), serial));
                }
            }
            for (int steps = 0; steps < 20 && player->step(Step::Call, Direction::Backward); ++steps) {
            }
        }
    };
    return {run, &traceSeeds};
}

} // namespace fw::test
