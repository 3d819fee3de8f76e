#include "app/analysis_output.h"
#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "app/terminal_search.h"
#include "core/analyze/analyze.h"
#include "core/base/text.h"
#include "core/debug/analysis/trace_search.h"
#include "serialization/project/scene_project.h"
#include "serialization/run/run_file.h"

#include <iostream>

namespace fw {
namespace {

ExitCode printAnalysis(const Analysis& analysis, const Arguments& arguments) {
    std::cout << (arguments.text("format") == "json" ? analysisAsJson(analysis) : analysisAsText(analysis));
    return !analysis.findings.empty() ? ExitCode::Finding : analysis.cancelled ? ExitCode::Cancelled : ExitCode::Fine;
}

ExitCode analyzeTrace(const Arguments& arguments) {
    if (arguments.has("input")) {
        return wrongUsage("--input needs a scene or a saved run: a trace cannot be run again");
    }
    const auto loaded = loadTraceOperand(arguments);
    if (const auto* status = std::get_if<ExitCode>(&loaded)) {
        return *status;
    }
    const History& history = std::get<std::unique_ptr<Player>>(loaded)->history();
    const FrameNumber last = arguments.count("frames", history.lastFrame());
    if (last < history.firstFrame()) {
        return fail(failure("the trace begins only with frame " + std::to_string(history.firstFrame())),
                    arguments.operands.front());
    }
    Analysis analysis;
    SearchProgress progress;
    searchInTerminal("Searching", progress, [&] {
        for (Job search = searchTrace(history, last, progress, analysis); search.advance();) {
        }
    });
    return printAnalysis(analysis, arguments);
}

ExitCode analyzeFile(const Arguments& arguments) {
    const std::string& file = arguments.operands.front();
    if (isTraceFile(pathFromUtf8(file))) {
        return analyzeTrace(arguments);
    }
    if (!arguments.has("frames") && !file.ends_with(runFileExtension)) {
        return wrongUsage("--frames N is required for a scene");
    }
    auto inputs = loadInputs(arguments, Operand::SceneOrRun);
    if (!inputs) {
        return fail(inputs.error());
    }
    inputs->setup.lastFrame = arguments.count("frames", inputs->setup.lastFrame);
    Result<Analysis> analysis = Analysis();
    SearchProgress progress;
    searchInTerminal("Searching", progress, [&] {
        auto project = namesInProjectOf(inputs->setup.scene, inputs->registry);
        analysis = analyze(std::move(inputs->setup), inputs->registry, progress, std::move(project));
    });
    return analysis ? printAnalysis(*analysis, arguments) : fail(analysis.error(), file);
}

} // namespace

Command analyzeCommand() {
    return {"analyze",
            "Find bugs of order and lifetime in a scene, a saved run or a trace",
            {"SCENE"},
            {{"frames", Option::Kind::Count, "N",
              "Search the load and frames 1 to N; all of a saved run or a trace by default"},
             inputOption(),
             formatOption("format", "The report's format; text by default", {"text", "json"}),
             pluginOption()},
            analyzeFile};
}

} // namespace fw
