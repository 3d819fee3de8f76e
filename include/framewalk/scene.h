#pragma once

#include <framewalk/comments.h>
#include <framewalk/value.h>

#include <algorithm>
#include <filesystem>
#include <memory>

namespace fw {

/// How a file spelt numbers that would otherwise be written differently, such as `1.50`. It belongs to the
/// serialization library and takes no part in comparisons.
struct NumberSpellings {
    struct Table;
    CompactPtr<Table> table;
    bool operator==(const NumberSpellings& /*other*/) const { return true; }
};

struct ComponentData {
    std::string type;
    std::string id;    ///< Optional; unique in its object.
    Fields properties; ///< Those not listed have their defaults. Unknown ones are `Opaque`.
    Comments comments{};
    bool disabled = false; ///< It keeps its index and its values, but a run leaves it out.

    bool operator==(const ComponentData&) const = default;
};

/// One property in which a linked instance differs from its prefab.
struct Override {
    ObjectId object;                       ///< Its id in the prefab; `outer/inner` reaches into a nested instance.
    std::optional<ComponentRef> component; ///< None for `name`, `enabled`, `tags` and the transform.
    std::string property;
    Value value;
    Fields unknown;
    Comments comments{};
    bool isSwitch = false; ///< It sets `ComponentData::disabled`, and not a plugin's own property of that name.

    bool operator==(const Override&) const = default;
};

struct SceneObject {
    ObjectId id;
    std::string name; ///< Empty means the id.
    ObjectId parent;  ///< Empty at the top level.
    bool enabled = true;
    SceneTransform transform;
    std::vector<ComponentData> components;

    /// If set, this object is a linked instance: it stands for that prefab's root, with its own name, flag
    /// and transform. It has the root's components, then its own; the prefab's other objects become
    /// `id/member`, ahead of its own children.
    std::string prefab;
    std::vector<Override> overrides;

    Fields unknown;
    NumberSpellings spellings;
    Comments comments{};
    std::vector<std::string> tags{}; ///< An instance has those of its prefab's root, then its own.
    bool persistent = false;         ///< At the top level: it and its descendants outlast a change of scene.

    [[nodiscard]] const std::string& displayName() const { return name.empty() ? id : name; }
    bool operator==(const SceneObject&) const = default;
};

/// Siblings stand in the order listed. A loaded list is in scene order; one built by hand need not be.
using ObjectList = std::vector<SceneObject>;

struct Prefab {
    std::string name;
    ObjectList objects;         ///< Has one root.
    FilePath file;              ///< Set if it is kept in a file of its own.
    Comments comments{};        ///< At its name in the scene.
    Comments contentComments{}; ///< In its list and its file. They are saved where its objects are.
    /// The prefab file that lists it, if the scene does not. It says where to save, and takes no part in comparisons.
    FilePath broughtBy{};

    bool operator==(const Prefab& other) const {
        return name == other.name && file == other.file && objects == other.objects;
    }
};

struct Room {
    DVec3 min{-10};
    DVec3 max{10};
    Fields unknown;

    bool operator==(const Room&) const = default;
};

struct Settings {
    int frameRate = 60;
    int fixedRate = 50;
    int maxFixedSteps = 5;
    DVec3 gravity{0, -9.81, 0};
    std::int64_t seed = 0;
    std::optional<Room> room;
    bool flat = false; ///< A 2D scene: the editor opens it looking along −Z.
    Fields unknown;

    bool operator==(const Settings&) const = default;
};

/// A finding of `framewalk analyze` that is intended.
struct Acceptance {
    std::string code;
    std::vector<ObjectId> objects; ///< `Coin#` stands for every spawn of Coin, and `Coin#/glow` for a member of each.
    std::string about;             ///< If it is not empty, the finding's must be the same.
    std::string reason;
    Fields unknown{};
    Comments comments{};

    bool operator==(const Acceptance&) const = default;
};

/// The authored scene as plain values: what is edited, saved and loaded. Playing never changes it.
struct Scene {
    std::string description; ///< A line for people: what this is, or what to watch.
    Settings settings;
    std::vector<Prefab> prefabs;
    ObjectList objects;
    Fields unknown;
    NumberSpellings spellings;
    std::filesystem::path folder; ///< Where its relative paths start. Not saved.
    Comments comments{};
    /// Set for a scene that came in a saved run: no file outside this folder is read, and absolute paths start in it.
    std::filesystem::path sandbox{};
    std::vector<Acceptance> accepted{};
    /// Its file as seen from the project's folder, with `/`: `scenes/title.json`, or `scenes/` while it has no file.
    /// Without a project, `folder` serves as the project's. Not saved, and not compared.
    std::string pathInProject{};

    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const {
        const auto found = std::ranges::find(prefabs, name, &Prefab::name);
        return found == prefabs.end() ? nullptr : &*found;
    }
    bool operator==(const Scene& other) const {
        return description == other.description && settings == other.settings && prefabs == other.prefabs &&
               objects == other.objects && unknown == other.unknown && folder == other.folder &&
               sandbox == other.sandbox && accepted == other.accepted;
    }
};

} // namespace fw
