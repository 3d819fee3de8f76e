#include "serialization/scene/scene_writer.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/hierarchy.h"
#include "core/scene/overrides.h"
#include "serialization/json/value_writer.h"
#include "serialization/scene/acceptance_reader.h"
#include "serialization/scene/comment_owners.h"
#include "serialization/scene/scene_reader.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

using Layout = JsonWriter::Layout;

class SceneWriter {
public:
    SceneWriter(const Registry& registry, const PathRebaser& rebaser, Comments comments)
        : registry_(registry), rebaser_(rebaser), json_(result_.text, std::move(comments)) {}

    SceneFileText scene(const Scene& scene, PrefabFiles prefabFiles, const PrefabNames& leftOut) {
        begin(sceneFormat, scene.spellings, scene.objects.size());
        writeUnlessEmpty(json_, "description", scene.description);
        writeFields(json_, scene.unknown);
        if (scene.settings != Settings{} || json_.isCommented("settings")) {
            settings(scene.settings);
        }
        lines("accepted", scene.accepted);
        if (scene.prefabs.size() > leftOut.size() || json_.isCommented("prefabs")) {
            prefabs(scene.prefabs, prefabFiles, leftOut);
        }
        return finish(scene.objects);
    }

    SceneFileText prefabFile(const Scene& content) {
        inPrefabFile_ = true;
        begin(prefabFormat, {}, content.objects.size());
        writeFields(json_, content.unknown);
        if (findField(content.unknown, "prefabs") == nullptr &&
            (!content.prefabs.empty() || json_.isCommented("prefabs"))) {
            prefabs(content.prefabs, PrefabFiles::Named, {});
        }
        return finish(content.objects);
    }

private:
    void begin(std::string_view format, const NumberSpellings& spellings, std::size_t objectCount) {
        constexpr std::size_t usualObjectBytes = 384; // Reserved memory that stays unused is never paged in.
        result_.text.reserve(objectCount * usualObjectBytes);
        json_.beginObject(Layout::ItemPerLine, spellings);
        json_.key("format").string(format);
        json_.key("version").raw(std::to_string(formatVersion));
    }

    SceneFileText finish(const ObjectList& objects) {
        subject_ = {};
        json_.key("objects");
        list(objects);
        json_.end();
        result_.text += '\n';
        if (!result_.fault && result_.text.size() > limits::sceneFileBytes) {
            result_.fault = "it would be larger than the limit of " + countText(limits::sceneFileBytes >> 20U) + " MiB";
        }
        return std::move(result_);
    }

    void fault(const std::string& message) {
        if (!result_.fault) {
            result_.fault = subject_.prefix() + message;
        }
    }

    void flag(std::string_view key, bool value, bool usual) {
        if (value != usual || json_.isCommented(key)) {
            json_.key(key).boolean(value);
        }
    }

    /// For a key that may also be among the `unknown` ones, with a value of another type. Once set, the flag replaces
    /// it.
    void laterFlag(std::string_view key, bool value, const Fields& unknown) {
        if (value || (json_.isCommented(key) && findField(unknown, key) == nullptr)) {
            json_.key(key).boolean(value);
        }
    }

    void whole(std::string_view key, std::int64_t value, std::int64_t usual) {
        if (value != usual || json_.isCommented(key)) {
            json_.key(key).integer(value);
        }
    }

    void vector(std::string_view key, const DVec3& value, const std::optional<DVec3>& usual) {
        if (!std::isfinite(value.x) || !std::isfinite(value.y) || !std::isfinite(value.z)) {
            fault(inQuotes(key) + " is not finite");
        }
        if (value != usual || json_.isCommented(key)) {
            json_.key(key).vector(value);
        }
    }

    void settings(const Settings& settings) {
        const Settings usual;
        json_.key("settings").beginObject(Layout::ItemPerLine);
        whole("frameRate", settings.frameRate, usual.frameRate);
        whole("fixedRate", settings.fixedRate, usual.fixedRate);
        whole("maxFixedSteps", settings.maxFixedSteps, usual.maxFixedSteps);
        vector("gravity", settings.gravity, usual.gravity);
        whole("seed", settings.seed, usual.seed);
        if (settings.room) {
            json_.key("room").beginObject();
            vector("min", settings.room->min, std::nullopt);
            vector("max", settings.room->max, std::nullopt);
            writeFields(json_, settings.room->unknown);
            json_.end();
        } else if (json_.isCommented("room")) {
            json_.key("room").null();
        }
        flag("flat", settings.flat, usual.flat);
        writeFields(json_, settings.unknown);
        json_.end();
    }

    void prefabs(const std::vector<Prefab>& all, PrefabFiles prefabFiles, const PrefabNames& leftOut) {
        json_.key("prefabs").beginObject(Layout::ItemPerLine);
        for (const Prefab& entry : all) {
            if (!leftOut.contains(entry.name)) {
                prefab(entry, prefabFiles);
            }
        }
        json_.end();
    }

    void prefab(const Prefab& prefab, PrefabFiles prefabFiles) {
        subject_ = {prefab.name};
        const bool isOnlyNamed = inPrefabFile_ && !prefab.file.path.empty();
        const auto isRoot = [](const SceneObject& object) { return object.parent.empty(); };
        if (const std::string_view wrong = idFault(prefab.name); !wrong.empty()) {
            fault("its name " + std::string(wrong));
        } else if (!isOnlyNamed && std::count_if(prefab.objects.begin(), prefab.objects.end(), isRoot) != 1) {
            fault("it must have one root");
        }
        json_.key(prefab.name);
        if (prefab.file.path.empty()) {
            list(prefab.objects);
        } else if (prefabFiles == PrefabFiles::Named || prefab.objects.empty()) {
            json_.string(rebaser_.apply(prefab.file.path));
        } else {
            json_.beginObject(Layout::ItemPerLine);
            json_.key("file").string(rebaser_.apply(prefab.file.path));
            json_.key("objects");
            list(prefab.objects);
            json_.end();
        }
    }

    void list(const ObjectList& objects) {
        const auto built = buildHierarchy(objects);
        const auto* hierarchy = std::get_if<Hierarchy>(&built);
        if (hierarchy == nullptr) {
            fault(std::get<HierarchyFault>(built).message);
        }
        json_.beginArray(Layout::ItemPerLine);
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const SceneObject& next = objects[hierarchy != nullptr ? hierarchy->order[index] : index];
            subject_.object = next.id;
            json_.label(next.id);
            if (rebaser_.changesPaths()) {
                SceneObject moved = next;
                rebaser_.apply(moved);
                object(moved);
            } else {
                object(next);
            }
        }
        json_.end();
    }

    void object(const SceneObject& object) {
        if (const std::string_view wrong = idFault(object.id); !wrong.empty()) {
            fault("an id " + std::string(wrong));
        }
        for (const ComponentClash& clash : findClashes(object.components, registry_)) {
            fault(clash.message);
        }
        json_.beginObject(Layout::ItemPerLine, object.spellings);
        json_.key("id").string(object.id);
        if (object.displayName() != object.id || json_.isCommented("name")) {
            json_.key("name").string(object.displayName());
        }
        writeReference(json_, "parent", object.parent);
        writeReference(json_, "prefab", object.prefab);
        flag("enabled", object.enabled, true);
        laterFlag("persistent", object.persistent, object.unknown);
        tags(object);
        vector("position", object.transform.position, DVec3(0));
        vector("rotation", object.transform.rotation, DVec3(0));
        vector("scale", object.transform.scale, DVec3(1));
        for (const Field& field : object.unknown) {
            if (!(field.name == "tags" && !object.tags.empty()) && !(field.name == "persistent" && object.persistent)) {
                writeFreeValue(json_.key(field.name), field.value);
            }
        }
        if (!object.prefab.empty() || !object.overrides.empty()) {
            lines("overrides", object.overrides);
        }
        lines("components", object.components);
        json_.end();
    }

    void tags(const SceneObject& object) {
        if (!object.tags.empty() || (json_.isCommented("tags") && findField(object.unknown, "tags") == nullptr)) {
            strings("tags", object.tags);
        }
    }

    void strings(std::string_view key, const std::vector<std::string>& texts) {
        json_.key(key).beginArray();
        for (const std::string& text : texts) {
            json_.string(text);
        }
        json_.end();
    }

    template <class Item>
    void lines(std::string_view key, const std::vector<Item>& items) {
        if (!items.empty() || json_.isCommented(key)) {
            json_.key(key).beginArray(Layout::ItemPerLine);
            for (const Item& item : items) {
                json_.beginObject();
                members(item);
                json_.end();
            }
            json_.end();
        }
    }

    void members(const Acceptance& entry) {
        if (isBlank(entry.code) || isBlank(entry.reason) || std::ranges::count(entry.objects, ObjectId()) > 0) {
            fault("an accepted finding needs a code and a reason, and none of its ids may be empty");
        }
        json_.key("code").string(entry.code);
        strings("objects", entry.objects);
        writeUnlessEmpty(json_, "about", entry.about);
        json_.key("reason").string(entry.reason);
        writeFields(json_, entry.unknown);
    }

    void members(const Override& change) {
        json_.key("object").string(change.object);
        if (change.component) {
            writeComponentRef(json_.key("component"), *change.component);
        }
        json_.key("property").string(change.property);
        writePropertyValue(json_.key("value"), change.value);
        writeFields(json_, change.unknown);
    }

    void members(const ComponentData& component) {
        json_.key("type").string(component.type);
        writeUnlessEmpty(json_, "id", component.id);
        const bool isBare = component.properties.empty() && !component.comments.tree && !component.disabled;
        const ComponentType* type = isBare ? nullptr : registry_.find(component.type);
        if ((component.disabled || component.comments.tree) && canBeSwitchedOff(type)) {
            laterFlag(disabledField, component.disabled, component.properties);
        } else if (component.disabled) {
            fault(component.type + R"( cannot be switched off, since it has a property "disabled" of its own)");
        }
        if (type != nullptr) {
            for (const PropertyInfo& info : type->properties) {
                property(info, findField(component.properties, info.name));
            }
        }
        for (const Field& field : component.properties) {
            const bool isReplaced = component.disabled && field.name == disabledField;
            if ((type == nullptr || type->findProperty(field.name) == nullptr) && !isReplaced) {
                writePropertyValue(json_.key(field.name), field.value);
            }
        }
    }

    void property(const PropertyInfo& info, const Value* value) {
        if (value == nullptr || *value == info.defaultValue) {
            if (json_.isCommented(info.name) && info.validate(info.defaultValue)) {
                writePropertyValue(json_.key(info.name), info.defaultValue);
            }
            return;
        }
        // A value is opaque if the scene was loaded without the plugin that declares it.
        if (const auto valid = info.validate(*value); !valid && value->as<Opaque>() == nullptr) {
            fault(inQuotes(info.name) + ": " + valid.error().message);
        }
        writePropertyValue(json_.key(info.name), *value);
    }

    const Registry& registry_;
    const PathRebaser& rebaser_;
    SceneFileText result_;
    JsonWriter json_;
    Subject subject_;
    bool inPrefabFile_ = false;
};

} // namespace

SceneFileText writeScene(const Scene& scene, const Registry& registry, const PathRebaser& rebaser,
                         PrefabFiles prefabFiles, const PrefabNames& leftOut) {
    return SceneWriter(registry, rebaser, gatherComments(scene, prefabFiles, leftOut))
        .scene(scene, prefabFiles, leftOut);
}

SceneFileText writePrefabFile(const Scene& content, const Registry& registry) {
    return SceneWriter(registry, {}, gatherComments(content, PrefabFiles::Named, {})).prefabFile(content);
}

} // namespace fw
