#include "serialization/trace/value_changes.h"

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "core/run/values.h"
#include "serialization/trace/field_patch.h"

#include <array>
#include <cmath>

namespace fw {
namespace {

constexpr std::array<std::string_view, 5> sketchKinds{"line", "box", "sphere", "text", "caption"};

std::string shapeName(int number) {
    return "drawn[" + std::to_string(number) + "]";
}

bool sameBits(Vec3 left, Vec3 right) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::bit_cast<Bits>(left) == std::bit_cast<Bits>(right);
}

bool isSimple(const Value& value) {
    return value.as<bool>() != nullptr || value.as<ObjectRef>() != nullptr ||
           (value.as<double>() != nullptr && std::isfinite(*value.as<double>())) ||
           (value.as<DVec3>() != nullptr && fitsFloat(*value.as<DVec3>()));
}

} // namespace

Fields valuesOf(const Transform& transform) {
    return {{"position", widen(transform.position)},
            {"rotation", widen(transform.rotation)},
            {"scale", widen(transform.scale)}};
}

Fields valuesOf(const Profile& profile, const ComponentData& authored, const Fields& changed) {
    Fields values = propertiesOf(profile, authored);
    for (Field& field : values) {
        if (const Value* now = findField(changed, field.name)) {
            field.value = *now;
        }
        if (auto* file = field.value.as<FilePath>(); file != nullptr && pathFromUtf8(file->path).is_absolute()) {
            file->path = pathToUtf8(pathFromUtf8(file->path).filename()); // Its folder differs between machines.
        }
    }
    return values;
}

Value valueOf(const Sketch& sketch) {
    const bool isText = sketch.kind == Sketch::Kind::Text || sketch.kind == Sketch::Kind::Caption;
    return Fields{{"shape", std::string(sketchKinds[static_cast<std::size_t>(sketch.kind)])},
                  {"position", widen(sketch.position)},
                  isText ? Field{"text", sketch.text}
                         : Field{sketch.kind == Sketch::Kind::Line ? "to" : "size", widen(sketch.extent)},
                  {"color", sketch.color.hex()}};
}

std::optional<Sketch> sketchFrom(const Value& value) {
    Sketch sketch;
    bool hasKind = false;
    for (const Field& field : value.as<Fields>() != nullptr ? *value.as<Fields>() : Fields()) {
        const auto* text = field.value.as<std::string>();
        if (const auto* vector = field.value.as<DVec3>(); vector != nullptr && fitsFloat(*vector)) {
            (field.name == "position" ? sketch.position : sketch.extent) = *vector;
        } else if (text != nullptr && field.name == "shape") {
            const auto* kind = std::ranges::find(sketchKinds, *text);
            hasKind = kind != sketchKinds.end();
            sketch.kind = static_cast<Sketch::Kind>(kind - sketchKinds.begin());
        } else if (text != nullptr && field.name == "color") {
            sketch.color = Color::fromHex(*text).value_or(Color());
        } else if (text != nullptr && field.name == "text") {
            sketch.text = *text;
        }
    }
    return hasKind ? std::optional(std::move(sketch)) : std::nullopt;
}

void ValueChanges::introduce(const Introduction& introduction) {
    Known& known = objects_[introduction.object];
    known.origin = introduction.origin;
    known.transform = introduction.transform.value_or(Transform());
    known.components.resize(known.origin ? known.origin->components.size() : 0);
}

ValuesRecord ValueChanges::moved(Serial object, const Transform& given, TransformParts parts, Seq by) {
    ValuesRecord record{.object = object, .by = by};
    Transform& transform = objects_[object].transform;
    const Transform old = transform;
    forEachPart(parts, [&](int part) { setBits(transform, part, bitsOf(given, part)); });
    for (const auto& [name, part] :
         {std::pair("position", &Transform::position), std::pair("rotation", &Transform::rotation),
          std::pair("scale", &Transform::scale)}) {
        if (!sameBits(old.*part, transform.*part)) {
            record.values.push_back({name, widen(transform.*part)});
        }
    }
    return record;
}

ValuesRecord ValueChanges::noted(Serial object, note::ComponentValues values) {
    Known& owner = objects_[object];
    if (values.index >= owner.components.size()) {
        return {};
    }
    const ComponentData& authored = owner.origin->components[values.index];
    Component& known = owner.components[values.index];
    ValuesRecord record{
        .object = object, .component = values.index, .type = authored.type, .by = values.by, .initial = values.initial};
    if (!sameFields(known.changed, values.changed)) {
        const Fields before = valuesOf(*profile_, authored, known.changed);
        record.values = valuesOf(*profile_, authored, values.changed);
        std::erase_if(record.values, [&](const Field& it) { return sameValue(it.value, *findField(before, it.name)); });
    }
    if (auto patch = patchBetween(known.fields, values.fields)) {
        record.fields = std::move(*patch);
    } else {
        record.allFields = true;
        record.fields = values.fields;
        for (const Field& old : known.fields) {
            if (findField(values.fields, old.name) == nullptr) {
                record.fields.push_back({old.name, {}});
            }
        }
    }
    for (const Field& field : record.fields) {
        const bool isWritten = isSimple(field.value) && field.name.find('/') == std::string::npos;
        isWritten ? setField(known.written, field.name, field.value) : eraseField(known.written, field.name);
    }
    known.changed = std::move(values.changed);
    known.fields = std::move(values.fields);
    return record;
}

ValuesRecord ValueChanges::noted(Serial object, note::DeepFields deep) {
    Known& owner = objects_[object];
    if (deep.index >= owner.components.size()) {
        return {};
    }
    Fields& written = owner.components[deep.index].written;
    std::erase_if(deep.changes, [&](const Field& change) {
        const Value* known = findField(written, change.name);
        const bool isWritten = known != nullptr && sameValue(*known, change.value);
        if (known != nullptr && !isWritten) {
            eraseField(written, change.name);
        }
        return isWritten;
    });
    return {.object = object,
            .component = deep.index,
            .type = owner.origin->components[deep.index].type,
            .values = std::move(deep.changes),
            .deep = true};
}

ValuesRecord ValueChanges::noted(Serial object, const note::Sketched& sketched) {
    return {.object = object, .values = {{shapeName(++shapeCounts_[object]), valueOf(*sketched.sketch)}}};
}

std::vector<ValuesRecord> ValueChanges::endFrame() {
    std::vector<ValuesRecord> records;
    for (const auto& [object, count] : lastShapeCounts_) {
        const auto now = shapeCounts_.find(object);
        ValuesRecord& record = records.emplace_back(ValuesRecord{.object = object});
        for (int number = now != shapeCounts_.end() ? now->second : 0; number < count && objects_.contains(object);) {
            record.values.push_back({shapeName(++number), {}});
        }
    }
    lastShapeCounts_ = std::exchange(shapeCounts_, {});
    return records;
}

} // namespace fw
