#include "serialization/import/gamemaker_project.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "serialization/import/importers.h"

#include <algorithm>

namespace fw {

namespace {

std::optional<Callback> callbackOfOtherEvent(int number) {
    constexpr int outsideRoom = 0;
    constexpr int gameStart = 2;
    constexpr int roomStart = 4;
    constexpr int firstUserEvent = 10;
    constexpr int lastUserEvent = 25;
    if (number == outsideRoom) {
        return Callback::OnOutside;
    }
    if (number == gameStart || number == roomStart || (number >= firstUserEvent && number <= lastUserEvent)) {
        return Callback::OnEvent;
    }
    return std::nullopt;
}

std::optional<Callback> callbackOfEvent(const JsonNode& event) {
    using enum Callback;
    constexpr int step = 3;
    constexpr int other = 7;
    constexpr std::array<std::optional<Callback>, 13> byType{
        Init, Destroy, OnAlarm, Update, OnCollision, OnKey, OnMouse, {}, Draw, OnKeyPress, OnKeyRelease, {}, Destroy};
    const int type = integerIn(event["eventType"], -1);
    const int number = integerIn(event["eventNum"]);
    if (type == step && number != 0) {
        return number == 1 ? BeginStep : EndStep;
    }
    if (type == other) {
        return callbackOfOtherEvent(number);
    }
    return static_cast<std::size_t>(type) < byType.size() ? byType[type] : std::nullopt;
}

} // namespace

GameMakerFiles GameMakerFiles::around(const std::filesystem::path& room) {
    const auto isProjectFile = [](const auto& path) { return lowerCaseExtension(path) == ".yyp"; };
    const std::filesystem::path start = sourceFolderOf(room);
    std::filesystem::path folder = start;
    for (int level = 0; level < 4; ++level, folder = folder.parent_path()) {
        if (std::ranges::any_of(listFolder(folder), isProjectFile)) {
            return GameMakerFiles(folder);
        }
    }
    return GameMakerFiles(start.parent_path().parent_path());
}

std::filesystem::path GameMakerFiles::locate(std::string_view reference) {
    std::string text(reference);
    std::replace(text.begin(), text.end(), '\\', '/');
    std::filesystem::path path = root_;
    for (const auto& part : pathFromUtf8(text).relative_path().lexically_normal()) {
        if (std::error_code error; std::filesystem::exists(path / part, error)) {
            path /= part;
            continue;
        }
        const auto [listing, isNew] = listings_.try_emplace(path);
        for (const auto& entry : isNew ? listFolder(path) : std::vector<std::filesystem::path>()) {
            listing->second.try_emplace(lowerCased(pathToUtf8(entry.filename())), entry.filename());
        }
        const auto found = listing->second.find(lowerCased(pathToUtf8(part)));
        if (found == listing->second.end()) {
            return root_ / pathFromUtf8(text).relative_path();
        }
        path /= found->second;
    }
    return path;
}

const JsonNode* GameMakerProject::resource(const JsonNode& reference) {
    const std::string_view path = reference["path"].stringOr("");
    if (path.empty()) {
        return nullptr;
    }
    const auto [known, isNew] = resources_.try_emplace(lowerCased(std::string(path)));
    if (isNew) {
        if (auto file = SourceFile::read(files_.locate(path))) {
            known->second = std::move(*file);
        } else {
            draft_.warn(file.error());
        }
    }
    return known->second ? &known->second->root() : nullptr;
}

const GameMakerObject* GameMakerProject::object(const JsonNode& reference) {
    const JsonNode* definition = resource(reference);
    if (definition == nullptr) {
        return nullptr;
    }
    const auto [known, isNew] = objects_.try_emplace(definition);
    GameMakerObject& object = known->second;
    object.definition = definition;
    std::set<const JsonNode*> lineage;
    for (const JsonNode* at = definition; isNew && at != nullptr && lineage.insert(at).second;
         at = resource((*at)["parentObjectId"])) {
        for (const JsonNode& event : (*at)["eventList"]) {
            if (const auto callback = callbackOfEvent(event)) {
                object.calls.add(*callback);
            } else {
                object.hasOtherEvents = true;
            }
        }
    }
    return &object;
}

const GameMakerSprite* GameMakerProject::sprite(const JsonNode& reference) {
    const JsonNode* definition = resource(reference);
    if (definition == nullptr) {
        return nullptr;
    }
    const auto [known, isNew] = sprites_.try_emplace(definition);
    GameMakerSprite& sprite = known->second;
    if (isNew) {
        const JsonNode& node = *definition;
        sprite.size = {draft_.numbers.number(node["width"]), draft_.numbers.number(node["height"])};
        sprite.origin = {draft_.numbers.number(node["sequence"]["xorigin"]),
                         draft_.numbers.number(node["sequence"]["yorigin"])};
        sprite.maskCorner = {draft_.numbers.number(node["bbox_left"]), draft_.numbers.number(node["bbox_top"])};
        const DVec2 lastPixel(draft_.numbers.number(node["bbox_right"]), draft_.numbers.number(node["bbox_bottom"]));
        sprite.maskSize = glm::max(lastPixel - sprite.maskCorner + 1.0, 0.0);
        sprite.boxMask = integerIn(node["collisionKind"], 1) == 1;
        sprite.nineSlice = node["nineSlice"]["enabled"].boolOr(false) ? &node["nineSlice"] : nullptr;
        const std::string path(reference["path"].text);
        const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
        for (const JsonNode& frame : node["frames"]) {
            sprite.frames.push_back(files_.locate(folder + std::string(frame["name"].stringOr("")) + ".png"));
        }
    }
    return &sprite;
}

FilePath GameMakerProject::texture(const GameMakerSprite& sprite, int frame) {
    if (sprite.frames.empty()) {
        return {};
    }
    const auto count = static_cast<std::ptrdiff_t>(sprite.frames.size());
    const std::filesystem::path& image = sprite.frames[(frame % count + count) % count];
    const auto [known, isNew] = textures_.try_emplace(image);
    if (isNew) {
        known->second = draft_.pathTo(image);
        if (std::error_code error; !std::filesystem::is_regular_file(image, error)) {
            draft_.warn(failure("this sprite image is missing; a placeholder is shown", pathToUtf8(image)));
        }
    }
    return known->second;
}

std::optional<int> GameMakerProject::gameSpeed() {
    const auto options = SourceFile::read(files_.locate("options/main/options_main.yy"));
    const double given = options ? (*options)->root()["option_game_speed"].numberOr(0) : 0;
    const auto speed = static_cast<int>(std::clamp(given, 1.0, 1000.0));
    draft_.count("Game speeds brought into range", given != 0 && given != speed);
    return given > 0 ? std::optional(speed) : std::nullopt;
}

Result<std::vector<ProjectScene>> listGameMakerRooms(const std::filesystem::path& project) {
    const auto source = SourceFile::read(project);
    if (!source) {
        return source.error();
    }
    GameMakerFiles files(sourceFolderOf(project));
    std::vector<ProjectScene> rooms;
    std::set<std::filesystem::path> listed;
    const auto offer = [&](const JsonNode& reference) {
        const auto file = files.locate(reference["path"].stringOr(""));
        if (std::error_code error; std::filesystem::is_regular_file(file, error) && listed.insert(file).second) {
            rooms.push_back({std::string(reference["name"].stringOr(pathToUtf8(file.stem()))), file});
        }
    };
    const JsonNode& root = (*source)->root();
    if (root["modelName"]) {
        return (*source)->errorAt(root["modelName"],
                                  "this project is from before GameMaker 2.3; convert it there first");
    }
    for (const JsonNode& node : root["RoomOrderNodes"]) {
        offer(node["roomId"]);
    }
    for (const JsonNode& reference : root["RoomOrder"]) {
        offer(reference);
    }
    for (const JsonNode& resource : root["resources"]) {
        if (lowerCased(std::string(resource["id"]["path"].stringOr(""))).starts_with("rooms/")) {
            offer(resource["id"]);
        }
    }
    return rooms;
}

} // namespace fw
