#include "serialization/scene/scene_reader.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "serialization/json/comment_reader.h"
#include "serialization/scene/acceptance_reader.h"
#include "serialization/scene/comment_owners.h"
#include "serialization/scene/object_reader.h"
#include "serialization/scene/prefabs_reader.h"

namespace fw {
namespace {

bool checkFormat(const ValueReader& in, const JsonNode& root, std::string_view format) {
    const std::string notOurs =
        format == sceneFormat ? "this is not a Framewalk scene: " : "this is not a prefab file: ";
    if (!root.isObject()) {
        return in.fail(root.offset, notOurs + "expected an object, found " + root.description());
    }
    const JsonNode& given = root["format"];
    if (given.stringOr("") == format) {
        return true;
    }
    if (given.stringOr("") == prefabFormat) {
        return in.fail(given.offset, notOurs + R"(it is a prefab file, to be named in a scene's "prefabs")");
    }
    if (given) {
        return in.fail(given.offset,
                       notOurs + R"("format" must be )" + inQuotes(format) + ", found " + given.description());
    }
    if (root["objects"]) {
        return static_cast<bool>(in.require(root, "format"));
    }
    return in.fail(root.offset,
                   notOurs + R"(the field "format" is missing (framewalk import converts other tools' scenes))");
}

bool checkVersion(const ValueReader& in, const JsonNode& root) {
    const JsonNode& given = in.require(root, "version");
    if (given.numberOr(0) > formatVersion) {
        return in.fail(given.offset, "the file has version " + numberText(given.number) +
                                         ", which is newer than this Framewalk reads (" +
                                         std::to_string(formatVersion) + "); update Framewalk");
    }
    int version = 0;
    return in.read(given, version, 1);
}

/// Parses a scene or prefab file into `document`, except for its objects, which are streamed into `parsed`. A wrong
/// format or version is the only error reported: the header may come after the objects, and errors in the objects of
/// another format mean nothing.
bool streamFile(TextSource text, std::string_view format, const Registry& registry, JsonDocument& document,
                ParsedScene& parsed) {
    TextSource& source = parsed.sources.emplace_back(std::move(text));
    DiagnosticList& diagnostics = parsed.diagnostics;
    ListReader list(ValueReader(source, diagnostics), registry, parsed.scene.objects, parsed.objects);
    std::size_t count = 0;
    std::optional<std::size_t> pastLimit;
    const auto onBegin = [&](std::size_t offset, std::size_t length) {
        if (length > limits::objects) {
            pastLimit = offset;
        } else {
            list.reserve(length);
        }
        return !pastLimit;
    };
    const auto onObject = [&](const JsonNode& node) {
        if (++count > limits::objects) { // An array that is cut off has no length to refuse it by.
            pastLimit = node.offset;
        } else {
            list.add(node);
        }
        return !pastLimit;
    };
    const auto syntax = document.parse(source, {"objects", onObject, onBegin});
    DiagnosticList fatal;
    const ValueReader whole(source, fatal);
    if (!syntax) {
        fatal.add(syntax.error());
    } else if (pastLimit) {
        whole.fail(*pastLimit, "there are more objects than the limit of " + countText(limits::objects));
    } else if (checkFormat(whole, document.root(), format) && checkVersion(whole, document.root())) {
        whole.expectArray(whole.require(document.root(), "objects"), "an array of objects");
    }
    if (fatal.hasErrors()) {
        diagnostics = std::move(fatal);
        return false;
    }
    for (const Diagnostic& repeated : document.repeatedKeys()) {
        diagnostics.add(repeated);
    }
    if (auto comments = document.hasComments() ? readComments(source) : Comments{}) {
        parsed.scene.comments = std::move(*comments);
    } else {
        diagnostics.add(comments.error());
    }
    if (format == prefabFormat) {
        list.finishPrefab(document.root()["objects"].offset);
    } else {
        list.finish();
    }
    return true;
}

} // namespace

void readScene(TextSource text, const std::filesystem::path& folder, const Registry& registry, ParsedScene& parsed) {
    Scene& scene = parsed.scene;
    scene.folder = folder;
    JsonDocument document;
    parsed.recognised = streamFile(std::move(text), sceneFormat, registry, document, parsed);
    if (!parsed.recognised) {
        return;
    }
    const TextSource& source = parsed.sources.front();
    const ValueReader in(source, parsed.diagnostics);
    for (const JsonNode& member : document.root()) {
        if (member.key == "description") {
            in.read(member, scene.description);
        } else if (member.key == "settings") {
            parsed.settingsOffset = member.offset;
            readSettings(in.aboutComponent("settings"), member, scene.settings);
        } else if (member.key == "accepted") {
            readAccepted(in, member, scene.accepted);
        } else if (member.key == "prefabs") {
            readPrefabList(member, registry, parsed);
        } else if (!isListed(fieldsOf(FilePart::Scene), member.key)) {
            in.keepUnknown(member, fieldsOf(FilePart::Scene), scene.unknown);
        }
    }
    scene.spellings = SpellingCollector().collect(document.root(), "prefabs");
    readPrefabFiles(parsed, registry);
    readInstances(parsed, registry);
    rebasePrefabFiles(parsed);
    distributeComments(parsed);
}

void readPrefabContent(TextSource text, const Registry& registry, ParsedScene& parsed) {
    JsonDocument document;
    parsed.recognised = streamFile(std::move(text), prefabFormat, registry, document, parsed);
    if (!parsed.recognised) {
        return;
    }
    constexpr std::array<std::string_view, 4> known{"format", "version", "objects", "prefabs"};
    const ValueReader in(parsed.sources.front(), parsed.diagnostics);
    in.keepUnknownMembers(document.root(), known, parsed.scene.unknown);
    if (const JsonNode& list = document.root()["prefabs"]; isPrefabList(list)) {
        readPrefabList(list, registry, parsed);
    } else if (list) {
        in.keepOfOtherType(list, "an object with a path or a list of objects for each prefab", parsed.scene.unknown);
    }
}

void readPrefabFile(TextSource text, const Registry& registry, ParsedScene& parsed) {
    readPrefabContent(std::move(text), registry, parsed);
    distributeComments(parsed);
}

} // namespace fw
