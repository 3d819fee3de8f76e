#include "serialization/json/value_writer.h"

#include "core/base/value_text.h"
#include "core/check/vocabulary.h"
#include "serialization/json/json_document.h"
#include "serialization/json/json_text.h"

namespace fw {
namespace {

void writeConditions(JsonWriter& json, const Conditions& when) {
    json.beginObject();
    if (when.frame) {
        json.key("frame").integer(*when.frame);
    }
    if (when.every) {
        json.key("every").integer(*when.every);
    }
    if (when.event) {
        json.key("event").string(*when.event);
    }
    if (when.slot) {
        json.key("slot").integer(*when.slot);
    }
    if (when.key) {
        json.key("key").string(*when.key);
    }
    writeFields(json, when.unknown);
    json.end();
}

void writeRule(JsonWriter& json, const Rule& rule) {
    json.beginObject();
    json.key("on").string(nameOf(rule.on));
    if (rule.when != Conditions{} || json.isCommented("if")) {
        writeConditions(json.key("if"), rule.when);
    }
    writeAction(json, rule.action);
    for (const Field& field : rule.unknown) {
        // If the action was changed since the load, it may now take an argument that was kept as unknown.
        if (!isListed(argumentsOf(rule.action.kind), field.name)) {
            writeFreeValue(json.key(field.name), field.value);
        }
    }
    json.end();
}

void writeRules(JsonWriter& json, const RuleList& rules, JsonWriter::Layout layout) {
    json.beginArray(layout);
    for (const Rule& rule : rules) {
        writeRule(json, rule);
    }
    json.end();
}

bool namesComponent(const Action& action) {
    return action.kind != ActionKind::Set || !action.properties.empty() || action.component != ComponentRef(0);
}

void writeArgument(JsonWriter& json, std::string_view name, const Action& action) {
    if (name == "target") {
        writeReference(json, name, action.target);
    } else if (name == "prefab") {
        writeUnlessEmpty(json, name, action.prefab);
    } else if (name == "parent") {
        writeReference(json, name, action.parent);
    } else if (name == "event") {
        writeUnlessEmpty(json, name, action.event);
    } else if (name == "position" && action.position) {
        json.key(name).vector(*action.position);
    } else if (name == "rotation" && action.rotation) {
        json.key(name).vector(*action.rotation);
    } else if (name == "scale" && action.scale) {
        json.key(name).vector(*action.scale);
    } else if (name == "properties" && (!action.properties.empty() || json.isCommented(name))) {
        writeFreeValue(json.key(name), action.properties);
    } else if (name == "scene") {
        writeUnlessEmpty(json, name, action.scene);
    } else if (name == "enabled" && action.enabled) {
        json.key(name).boolean(*action.enabled);
    } else if (name == "keepChildren" && (action.keepChildren || json.isCommented(name))) {
        json.key(name).boolean(action.keepChildren);
    } else if (name == "component" && (namesComponent(action) || json.isCommented(name))) {
        writeComponentRef(json.key(name), action.component);
    } else if (name == "value" && (!action.value.empty() || json.isCommented(name))) {
        writeFreeValue(json.key(name), action.value);
    } else if (name == "slot") {
        json.key(name).integer(action.slot);
    } else if (name == "frames") {
        json.key(name).integer(action.frames);
    }
}

void writeOpaque(JsonWriter& json, const Opaque& opaque) {
    if (json.expectsComments()) {
        TextSource source(opaque.text, {});
        if (JsonDocument document; document.parse(source)) {
            copyNode(json, document.root());
            return;
        }
    }
    json.raw(opaque.text.empty() ? "null" : opaque.text);
}

struct FreeValueWriter {
    JsonWriter& json;

    void operator()(std::monostate /*none*/) const { json.null(); }
    void operator()(bool on) const { json.boolean(on); }
    void operator()(double number) const { json.number(number); }
    void operator()(const std::string& text) const { json.string(text); }
    void operator()(const DVec3& vector) const { json.vector(vector); }
    void operator()(const DVec4& vector) const { json.vector(vector); }
    void operator()(const Color& color) const { json.string(color.hex()); }
    void operator()(const ObjectRef& object) const { tagged("object", object.id); }
    void operator()(const PrefabRef& prefab) const { tagged("prefab", prefab.name); }
    void operator()(const FilePath& file) const { json.string(file.path); }
    void operator()(const RuleList& rules) const { writeRules(json, rules, JsonWriter::Layout::OneLine); }
    void operator()(const Opaque& opaque) const { writeOpaque(json, opaque); }

    void operator()(const CallbackSet& callbacks) const {
        json.beginArray();
        for (const std::string& name : callbackNames(callbacks)) {
            json.label(name).string(name);
        }
        json.end();
    }

    void operator()(const ValueList& list) const {
        json.beginArray();
        for (const Value& item : list) {
            writeFreeValue(json, item);
        }
        json.end();
    }

    void operator()(const Fields& fields) const {
        json.beginObject();
        writeFields(json, fields);
        json.end();
    }

    void tagged(std::string_view tag, const std::string& text) const {
        json.beginObject();
        json.key(tag).string(text);
        json.end();
    }
};

} // namespace

void writeFreeValue(JsonWriter& json, const Value& value) {
    if (const auto integer = value.largeInteger()) {
        json.integer(*integer);
    } else {
        std::visit(FreeValueWriter{json}, value.data);
    }
}

void writePropertyValue(JsonWriter& json, const Value& value) {
    if (const auto* object = value.as<ObjectRef>()) {
        json.string(object->id);
    } else if (const auto* prefab = value.as<PrefabRef>()) {
        json.string(prefab->name);
    } else if (const auto* rules = value.as<RuleList>()) {
        writeRules(json, *rules, JsonWriter::Layout::ItemPerLine);
    } else {
        writeFreeValue(json, value);
    }
}

void writeUnlessEmpty(JsonWriter& json, std::string_view key, const std::string& text) {
    if (!text.empty() || json.isCommented(key)) {
        json.key(key).string(text);
    }
}

void writeReference(JsonWriter& json, std::string_view key, const std::string& name) {
    if (!name.empty()) {
        json.key(key).string(name);
    } else if (json.isCommented(key)) {
        json.key(key).null();
    }
}

void writeFields(JsonWriter& json, const Fields& fields) {
    for (const Field& field : fields) {
        writeFreeValue(json.key(field.name), field.value);
    }
}

void writeAction(JsonWriter& json, const Action& action) {
    json.key("do").string(nameOf(action.kind));
    for (const std::string_view name : argumentsOf(action.kind)) {
        writeArgument(json, name, action);
    }
}

void writeComponentRef(JsonWriter& json, const ComponentRef& component) {
    if (const int* index = std::get_if<int>(&component)) {
        json.integer(*index);
    } else {
        json.string(std::get<std::string>(component));
    }
}

} // namespace fw
