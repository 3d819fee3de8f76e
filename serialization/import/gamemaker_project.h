#pragma once

#include "serialization/import/draft.h"
#include "serialization/import/source_file.h"

namespace fw {

/// Finds a GameMaker project's files, whose paths may differ in letter case from the disk's.
class GameMakerFiles {
public:
    explicit GameMakerFiles(std::filesystem::path root) : root_(std::move(root)) {}
    /// The root is the nearest folder above with a `.yyp`, or else where one would be.
    [[nodiscard]] static GameMakerFiles around(const std::filesystem::path& room);

    /// The parts that do not exist stay as they are spelt.
    [[nodiscard]] std::filesystem::path locate(std::string_view reference);

private:
    std::filesystem::path root_;
    std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

/// In pixels, from the image's top left corner.
struct GameMakerSprite {
    DVec2 size{0};
    DVec2 origin{0};
    DVec2 maskCorner{0};
    DVec2 maskSize{0};
    bool boxMask = true;
    const JsonNode* nineSlice = nullptr; ///< Null unless it is enabled.
    std::vector<std::filesystem::path> frames;
};

struct GameMakerObject {
    const JsonNode* definition = nullptr;
    CallbackSet calls; ///< Its parents' too.
    bool hasOtherEvents = false;
};

/// Reads the resources that a room refers to, each once. One that is missing or broken gives a warning.
class GameMakerProject {
public:
    explicit GameMakerProject(Draft& draft) : files_(GameMakerFiles::around(draft.sourcePath)), draft_(draft) {}

    // `reference` is `{name, path}`. Each gives null for a null reference too.
    [[nodiscard]] const JsonNode* resource(const JsonNode& reference);
    [[nodiscard]] const GameMakerObject* object(const JsonNode& reference);
    [[nodiscard]] const GameMakerSprite* sprite(const JsonNode& reference);

    /// The image of a frame, which wraps around. Empty if the sprite has none.
    [[nodiscard]] FilePath texture(const GameMakerSprite& sprite, int frame);
    [[nodiscard]] std::optional<int> gameSpeed();

private:
    GameMakerFiles files_;
    Draft& draft_;
    std::map<std::string, std::unique_ptr<SourceFile>> resources_;
    std::map<const JsonNode*, GameMakerObject> objects_;
    std::map<const JsonNode*, GameMakerSprite> sprites_;
    std::map<std::filesystem::path, FilePath> textures_;
};

} // namespace fw
