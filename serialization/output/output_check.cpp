#include "serialization/output/output_check.h"

#include "core/base/encoding.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/local/local_source.h"
#include "core/scene/references.h"
#include "serialization/json/json_document.h"
#include "serialization/run/run_contents.h"
#include "serialization/run/run_file.h"
#include "serialization/scene/scene_reader.h"

namespace fw {
namespace {

using JsonTest = std::function<bool(const JsonNode&)>;

/// All of it is parsed, since keys come in any order.
bool isJsonWhere(const std::filesystem::path& path, const JsonTest& test) {
    auto source = TextSource::read(path, runFileBytes);
    JsonDocument document;
    const JsonDocument::Stream skipObjects{"objects", [](const JsonNode&) { return true; }, {}};
    return source && document.parse(*source, skipObjects) && test(document.root());
}

bool isJsonOfFormat(const std::filesystem::path& path, std::string_view format) {
    return isJsonWhere(path, [&](const JsonNode& root) { return root["format"].stringOr({}) == format; });
}

bool startsWithJsonLine(TextSource& head, const JsonTest& test) {
    bool passes = false;
    std::ignore = readJsonLines(head, [&](const JsonNode& line) {
        passes = test(line);
        return Result<void>(failure({})); // Stops after the first line.
    });
    return passes;
}

bool holdsKind(const std::filesystem::path& path, OutputKind kind) {
    TextSource head(peekText(path, std::size_t{1} << 16U), {});
    const std::string_view text = head.text();
    const auto has = [&](std::string_view part) { return text.substr(0, 1024).find(part) != std::string_view::npos; };
    switch (kind) {
    case OutputKind::Scene:
        return isJsonOfFormat(path, sceneFormat);
    case OutputKind::Run:
        return isJsonOfFormat(path, runFormat);
    case OutputKind::Recording:
        return startsWithJsonLine(head, [](const JsonNode& line) {
            return line["frame"] && !line["kind"] && (line["do"] || line["key"] || line["mouse"] || line["dt"]);
        });
    case OutputKind::Trace:
        return text.starts_with("frame 0\n") || text.starts_with("frame 0\r") ||
               (text.starts_with(R"({"traceEvents")") && has("Framewalk")) ||
               startsWithJsonLine(head, [](const JsonNode& line) {
                   return line["kind"].text == "profile" || (line["frame"] && line["kind"].isString());
               });
    case OutputKind::State:
        return isJsonWhere(path,
                           [](const JsonNode& root) { return root.size == 2 && root["frame"] && root["objects"]; });
    case OutputKind::Png:
        return text.starts_with("\x89PNG");
    case OutputKind::Svg:
        return (text.starts_with("<?xml") && has("<svg")) || text.starts_with("<svg");
    case OutputKind::Schema:
        return has(R"("$schema")") && has(R"("title": "Framewalk )");
    case OutputKind::ComponentReference:
        return text.starts_with("# Components") && has("framewalk schema");
    case OutputKind::Help:
        return text.starts_with("Usage: framewalk") || text.starts_with(".TH FRAMEWALK") ||
               text.starts_with("_framewalk()") || text.starts_with("#compdef framewalk");
    }
    return false;
}

/// In the order of `OutputKind`.
constexpr std::array outputDescriptions{"a Framewalk scene", "a saved run",        "a recording",
                                        "a trace",           "a run's state",      "a PNG image",
                                        "an SVG drawing",    "Framewalk's schema", "the component reference",
                                        "Framewalk's help"};
static_assert(outputDescriptions.size() == static_cast<std::size_t>(OutputKind::Help) + 1);

void addInputFile(const SceneFolder& folder, const std::string& path, InputFiles& files) {
    if (auto located = folder.locate({path})) {
        files.push_back(std::move(*located));
    }
}

} // namespace

InputFiles inputFilesOf(const Scene& scene) {
    InputFiles files;
    for (const std::string& path : filePathsOf(scene)) {
        addInputFile(SceneFolder(scene), path, files);
    }
    return files;
}

InputFiles inputFilesOf(const RunSetup& setup, const Registry& registry) {
    InputFiles files = inputFilesOf(setup.scene);
    const SceneFolder folder(setup.scene);
    for (const auto& [path, use] : filesGivenIn(setup, registry)) {
        addInputFile(folder, path, files);
    }
    for (const auto& [path, file] : usableFilesOf(setup, registry)) {
        addInputFile(folder, path, files);
    }
    return files;
}

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code ignored;
    return !first.empty() && !second.empty() && !std::filesystem::is_other(first, ignored) &&
           (realPath(first) == realPath(second) || std::filesystem::equivalent(first, second, ignored));
}

Result<void> checkNotAnInput(const std::filesystem::path& output, const InputFiles& inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (isSameFile(output, input)) {
            return failure("writing here would overwrite the input " + inQuotes(pathToUtf8(input.filename())),
                           pathToUtf8(output));
        }
    }
    return {};
}

Result<void> checkKindOfOutput(const std::filesystem::path& output, OutputKind kind) {
    std::error_code ignored;
    if (isStream(output) || !std::filesystem::is_regular_file(output, ignored) ||
        std::filesystem::is_empty(output, ignored) || holdsKind(output, kind)) {
        return {};
    }
    return failure("this file is not " + std::string(outputDescriptions.at(static_cast<std::size_t>(kind))) +
                       ", so it is not overwritten; choose another name, or delete it first",
                   pathToUtf8(output));
}

Result<void> checkOutput(const std::filesystem::path& output, OutputKind kind, const InputFiles& inputs) {
    const auto apart = checkNotAnInput(output, inputs);
    return apart ? checkKindOfOutput(output, kind) : apart;
}

} // namespace fw
