#pragma once

#include "serialization/json/json_document.h"

#include <framewalk/transform.h>

#include <glm/gtc/quaternion.hpp>

#include <memory>

namespace fw {

/// Another tool's JSON file, whose root is an object.
class SourceFile {
public:
    [[nodiscard]] static Result<std::unique_ptr<SourceFile>> read(const std::filesystem::path& path);
    [[nodiscard]] static Result<std::unique_ptr<SourceFile>> parse(std::string bytes, std::string name);

    [[nodiscard]] const JsonNode& root() const { return document_.root(); }
    /// `what` is expected at `node`, which is a member of `parent` and may be missing.
    [[nodiscard]] Diagnostic expected(const std::string& what, const JsonNode& node, const JsonNode& parent) const;
    [[nodiscard]] Diagnostic errorAt(const JsonNode& node, std::string message) const;
    /// Each of these members of `object` must be missing or a number; or with a `length`, a list of that many.
    [[nodiscard]] Result<void> checkNumbers(const JsonNode& object, std::initializer_list<std::string_view> names,
                                            std::size_t length = 0) const;
    /// Each of these members must be missing or a list.
    [[nodiscard]] Result<void> checkLists(const JsonNode& object, std::initializer_list<std::string_view> names) const;

private:
    explicit SourceFile(TextSource text) : text_(std::move(text)) {}

    TextSource text_;
    JsonDocument document_;
};

[[nodiscard]] Result<std::string> readSourceBytes(const std::filesystem::path& path);

/// For codes and counts. It gives the fallback for a node of another type.
[[nodiscard]] int integerIn(const JsonNode& node, int fallback = 0);
/// From x, y, z, w. All zeros count as no turn.
[[nodiscard]] glm::dquat quaternionOf(DVec4 parts);

/// Whether a scene that holds it as it stands can be loaded: it repeats no key, and is nested no deeper than that.
[[nodiscard]] bool fitsInAScene(const JsonNode& node, int levels = 100);

/// What is in the folder, sorted by name. Empty if it cannot be listed.
[[nodiscard]] std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder);
/// The absolute path of the folder that holds the file.
[[nodiscard]] std::filesystem::path sourceFolderOf(const std::filesystem::path& file);

} // namespace fw
