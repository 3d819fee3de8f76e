#include "core/scene/script_data.h"

#include <algorithm>
#include <charconv>

namespace fw {
namespace {

template <class T>
const T* scriptProperty(const ComponentData& component, std::string_view name) {
    const Value* value = component.type == scriptType ? findField(component.properties, name) : nullptr;
    return value != nullptr ? value->as<T>() : nullptr;
}

/// `{x = 1, y = 2, z = 3}`, as a script may write a vector.
std::optional<DVec3> namedAxesIn(const Value& value) {
    const auto* fields = value.as<Fields>();
    ValueList axes;
    for (const char* name : {"x", "y", "z"}) {
        if (const Value* axis = fields != nullptr && fields->size() == 3 ? findField(*fields, name) : nullptr) {
            axes.push_back(*axis);
        }
    }
    return vectorIn(axes);
}

Result<Value> asListOf(const Value& item, const Value& given) {
    const auto* vector = given.as<DVec3>();
    const auto* list = given.as<ValueList>();
    if (list == nullptr && vector == nullptr) {
        return failure("expected a list");
    }
    ValueList items = list != nullptr ? *list : ValueList{vector->x, vector->y, vector->z};
    for (std::size_t index = 0; !item.empty() && index < items.size(); ++index) {
        auto converted = asDeclared(item, items[index]);
        if (!converted) {
            return failure("item " + std::to_string(index + 1) + ": " + converted.error().message);
        }
        items[index] = std::move(*converted);
    }
    return Value(std::move(items));
}

} // namespace

const std::string* inlineSourceOf(const ComponentData& component) {
    return scriptProperty<std::string>(component, "source");
}

const FilePath* scriptFileOf(const ComponentData& component) {
    const auto* file = scriptProperty<FilePath>(component, "file");
    return file != nullptr && !file->path.empty() ? file : nullptr;
}

const Fields& scriptFieldsOf(const ComponentData& component, std::string_view property) {
    static const Fields none;
    const auto* fields = scriptProperty<Fields>(component, property);
    return fields != nullptr ? *fields : none;
}

void setScriptField(ComponentData& component, std::string_view property, std::string_view name, Value value) {
    Fields fields = scriptFieldsOf(component, property);
    setField(fields, name, std::move(value));
    setField(component.properties, property, std::move(fields));
}

std::optional<DVec3> vectorIn(const Value& value) {
    if (const auto* vector = value.as<DVec3>()) {
        return *vector;
    }
    const auto* list = value.as<ValueList>();
    if (!list || list->size() != 3 ||
        !std::ranges::all_of(*list, [](const Value& item) { return item.as<double>(); })) {
        return std::nullopt;
    }
    return DVec3(*(*list)[0].as<double>(), *(*list)[1].as<double>(), *(*list)[2].as<double>());
}

Result<Value> asDeclared(const Value& declared, const Value& given, const Value& item) {
    if (const auto* list = declared.as<ValueList>()) {
        return asListOf(item.empty() && !list->empty() ? list->front() : item, given);
    }
    if (declared.data.index() == given.data.index()) {
        return given;
    }
    if (declared.as<DVec3>()) {
        const auto vector = given.as<Fields>() ? namedAxesIn(given) : vectorIn(given);
        return vector ? Result<Value>(*vector) : failure("expected a list of three numbers");
    }
    const auto* text = given.as<std::string>();
    if (declared.as<Color>()) {
        const auto color = text ? Color::fromHex(*text) : std::nullopt;
        return color ? Result<Value>(*color) : failure(R"(expected a color such as "#ff8800")");
    }
    const bool isName = text || given.empty();
    if (declared.as<ObjectRef>()) {
        return isName ? Result<Value>(ObjectRef{text ? *text : ""}) : failure("expected an object's id");
    }
    if (declared.as<PrefabRef>()) {
        return isName ? Result<Value>(PrefabRef{text ? *text : ""}) : failure("expected a prefab's name");
    }
    return failure(declared.as<double>() ? "expected a number"
                   : declared.as<bool>() ? "expected true or false"
                                         : "expected a text");
}

InlineScript InlineScript::of(std::string_view runningId, int component) {
    const std::size_t hash = runningId.find('#');
    if (hash == std::string_view::npos) {
        return {{}, ObjectId(runningId), component};
    }
    const std::size_t slash = runningId.find('/', hash);
    return {std::string(runningId.substr(0, hash)),
            slash == std::string_view::npos ? ObjectId{} : ObjectId(runningId.substr(slash + 1)), component};
}

std::optional<InlineScript> InlineScript::fromName(std::string_view name) {
    const std::size_t bracket = name.rfind('[');
    if (bracket == std::string_view::npos || bracket == 0 || !name.ends_with(']')) {
        return std::nullopt;
    }
    int component = 0;
    const auto [end, error] = std::from_chars(&name[bracket + 1], &name.back(), component);
    if (error != std::errc{} || end != &name.back() || component < 0) {
        return std::nullopt;
    }
    constexpr std::string_view sceneEnd = ".json::";
    const std::size_t found = name.substr(0, bracket).find(sceneEnd);
    const std::size_t start = found == std::string_view::npos ? 0 : found + sceneEnd.size();
    InlineScript script = of(name.substr(start, bracket - start), component);
    script.scene = name.substr(0, start == 0 ? 0 : start - 2);
    return script;
}

std::string InlineScript::name() const {
    const std::string owner = prefab.empty() ? object : prefab + "#" + (object.empty() ? "" : "/" + object);
    return (scene.empty() ? "" : scene + "::") + owner + "[" + std::to_string(component) + "]";
}

} // namespace fw
