#include "serialization/merge/merge_files.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "serialization/json/json_syntax.h"
#include "serialization/merge/comment_merge.h"
#include "serialization/merge/line_merge.h"
#include "serialization/merge/merge_check.h"
#include "serialization/merge/value_merger.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

std::string withLineBreaks(std::string_view text, std::string_view lineBreak) {
    std::string changed;
    for (std::size_t at = 0; at < text.size();) {
        const auto end = static_cast<std::size_t>(
            std::find_if(text.begin() + at, text.end(), [](char it) { return it == '\r' || it == '\n'; }) -
            text.begin());
        changed.append(text.substr(at, end - at)).append(end < text.size() ? lineBreak : "");
        at = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    return changed;
}

struct MergeInput {
    std::string text; ///< UTF-8 with LF. Empty for a blank file.
    std::string format{};
    bool hasCrLf = false;
};

Result<MergeInput> readMergeInput(std::string_view bytes, const std::string& name) {
    const auto decoded = decodeText(std::string(bytes), name);
    if (!decoded) {
        return decoded.error();
    }
    if (decoded->find_first_not_of(" \t\r\n") == std::string::npos) {
        return MergeInput{};
    }
    MergeInput input{withLineBreaks(*decoded, "\n"), {}, decoded->find("\r\n") != std::string::npos};
    TextSource source(input.text, name);
    JsonDocument document;
    if (const auto parsed = document.parse(source, {"objects", [](const JsonNode&) { return true; }, {}}); !parsed) {
        return parsed.error();
    }
    if (!document.repeatedKeys().empty()) {
        return document.repeatedKeys().front();
    }
    const JsonNode& root = document.root();
    input.format = root["format"].stringOr("");
    if ((input.format != sceneFormat && input.format != prefabFormat) || !root["objects"].isArray() ||
        root["version"].numberOr(0) != formatVersion || input.text.find('\0') != std::string::npos ||
        input.text.starts_with(utf8Mark)) {
        return failure("it is no scene or prefab file of a version that this Framewalk reads", name);
    }
    return input;
}

MergedFile mergeByLines(const TextVersions& bytes) {
    // Lines cannot be told apart in the bytes of UTF-16.
    Versions<std::string> texts;
    for (const Version version : allVersions) {
        const bool isWide = bytes[version].find('\0') != std::string_view::npos;
        const auto decoded = isWide ? decodeText(std::string(bytes[version]), {}) : failure({});
        texts[version] = decoded ? *decoded : std::string(bytes[version]);
    }
    MergedLines lines = mergeLines({texts.base, texts.ours, texts.theirs});
    if (lines.conflicts.empty()) {
        return {std::move(lines.text.ours)};
    }
    MergedFile merged{withConflictMarkers(lines.text.ours, lines.text.theirs)};
    for (std::size_t index = 0; index < lines.conflicts.size(); ++index) {
        const auto shown = [&](Version side) { return inQuotes(readableText(lines.conflicts[index][side])); };
        merged.conflicts.push_back("line " + std::to_string(lines.lines[index]) + " is " + shown(Version::Ours) +
                                   " in ours and " + shown(Version::Theirs) + " in theirs");
    }
    return merged;
}

MergedFile mergeFor(Version preferred, const Versions<MergeInput>& inputs, const FileGrammar& grammar) {
    TextVersions before;
    TextVersions roots;
    TextVersions after;
    for (const Version version : allVersions) {
        const std::string_view text = inputs[version].text;
        before[version] = text.substr(0, skipBlanks(text, 0));
        roots[version] = firstValueIn(text);
        after[version] = text.substr(before[version].size() + roots[version].size());
    }
    ValueMerger merger(grammar, preferred);
    std::string text = mergeLead(before).append(merger.mergeFile(roots)) + mergeTail(after);
    return {std::move(text), merger.conflicts()};
}

MergedFile mergeScenes(const Versions<MergeInput>& inputs, const Registry& registry) {
    const FileGrammar grammar(registry);
    MergedFile merged = mergeFor(Version::Ours, inputs, grammar);
    if (!merged.conflicts.empty()) {
        const std::string theirs = mergeFor(Version::Theirs, inputs, grammar).bytes;
        merged.bytes = theirs != merged.bytes ? withConflictMarkers(merged.bytes, theirs)
                                              : withConflictMarkers(inputs.ours.text, inputs.theirs.text);
        return merged;
    }
    const TextVersions texts{inputs.base.text, inputs.ours.text, inputs.theirs.text};
    if (std::string clash = findClash(merged.bytes, texts, inputs.ours.format == sceneFormat, registry);
        !clash.empty()) {
        return {withConflictMarkers(texts.ours, texts.theirs), {std::move(clash)}};
    }
    return merged;
}

} // namespace

MergedFile mergeFiles(const TextVersions& bytes, const Registry& registry) {
    if (bytes.ours == bytes.base || bytes.theirs == bytes.base || bytes.ours == bytes.theirs) {
        return {std::string(bytes.ours == bytes.base ? bytes.theirs : bytes.ours)};
    }
    Versions<MergeInput> inputs;
    std::string fault;
    for (const Version version : allVersions) {
        auto input = readMergeInput(bytes[version], version == Version::Base ? "base" : sideName(version));
        fault = input || !fault.empty() ? fault : input.error().text();
        inputs[version] = input ? std::move(*input) : MergeInput{};
    }
    const auto& [base, ours, theirs] = inputs;
    if (!fault.empty() || ours.format.empty() || ours.format != theirs.format) {
        MergedFile merged = mergeByLines(bytes);
        if (!base.format.empty() || !ours.format.empty() || !theirs.format.empty()) {
            merged.warning = "merged by lines, and not by objects: " +
                             (fault.empty() ? "ours and theirs are not the same kind of file" : fault);
        }
        return merged;
    }
    MergedFile merged = mergeScenes(inputs, registry);
    if (ours.hasCrLf == base.hasCrLf ? theirs.hasCrLf : ours.hasCrLf) {
        merged.bytes = withLineBreaks(merged.bytes, "\r\n");
    }
    return merged;
}

} // namespace fw
