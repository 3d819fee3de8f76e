#include "core/local/value_watcher.h"

#include "core/base/text.h"
#include "core/debug/history/component_state.h"
#include "core/script/script.h"

#include <algorithm>

namespace fw {
namespace {

/// Its properties, and then what `inspect` gives. Logic is left out: what it does is in the other records.
Fields currentValuesOf(const Object& object, std::uint16_t index) {
    const ComponentType& type = object.componentType(index);
    const void* component = detail::ObjectAccess::component(object, index);
    Fields values;
    values.reserve(type.properties.size());
    for (const PropertyInfo& property : type.properties) {
        if (property.kind == PropertyKind::Code || property.kind == PropertyKind::Rules) {
            continue;
        }
        Value value = property.get(component);
        if (auto* file = value.as<FilePath>(); file != nullptr && pathFromUtf8(file->path).is_absolute()) {
            file->path = pathToUtf8(pathFromUtf8(file->path).filename()); // Its folder differs between machines.
        }
        values.push_back({property.name, std::move(value)});
    }
    for (Field& field : type.ops.inspect != nullptr ? type.ops.inspect(component, object) : Fields()) {
        field.name += type.findProperty(field.name) != nullptr ? " (field)" : "";
        values.push_back(std::move(field));
    }
    return values;
}

Fields changesBetween(const Fields& before, const Fields& after) {
    const auto lookUp = [](const Fields& fields, std::size_t likely, const std::string& name) {
        return likely < fields.size() && fields[likely].name == name ? &fields[likely].value : findField(fields, name);
    };
    Fields changes;
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (const Value* old = lookUp(before, index, after[index].name);
            old == nullptr || !sameValue(*old, after[index].value)) {
            changes.push_back(after[index]);
        }
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (lookUp(after, index, before[index].name) == nullptr) {
            changes.push_back({before[index].name, {}});
        }
    }
    return changes;
}

Value valueOfSketch(const Sketch& sketch) {
    constexpr std::array<const char*, 5> kinds{"line", "box", "sphere", "text", "caption"};
    const bool isText = sketch.kind == Sketch::Kind::Text || sketch.kind == Sketch::Kind::Caption;
    return Fields{{"shape", kinds[static_cast<std::size_t>(sketch.kind)]},
                  {"position", widen(sketch.position)},
                  isText ? Field{"text", sketch.text}
                         : Field{sketch.kind == Sketch::Kind::Line ? "to" : "size", widen(sketch.extent)},
                  {"color", sketch.color}};
}

} // namespace

ValueWatcher::ValueWatcher(const World& world, Report report)
    : world_(world), report_(std::move(report)), scriptType_(world.registry().find(typeid(Script))), scripts_(world) {}

void ValueWatcher::note(const Note& note) {
    if (const auto* touched = std::get_if<note::ComponentTouched>(&note.what)) {
        if (&touched->live->componentType(touched->index) == scriptType_) {
            scriptRan_ = true;
        } else {
            touched_.emplace_back(note.object, touched->index);
        }
    } else if (const auto* made = std::get_if<note::Created>(&note.what)) {
        created(note.object, *made->live);
    } else if (const auto* sketched = std::get_if<note::Sketched>(&note.what)) {
        sketches_[note.object].push_back(*sketched->sketch);
    }
}

void ValueWatcher::created(Serial serial, const Object& object) {
    objects_[serial] = {object.handle(), object.transform(), std::nullopt,
                        std::vector<Fields>(object.componentCount())};
    touched_.emplace_back(serial, -1);
    for (std::uint16_t index = 0; index < object.componentCount(); ++index) {
        if (&object.componentType(index) == scriptType_) {
            scripts_.add({object.handle(), index});
        } else {
            touched_.emplace_back(serial, index);
        }
    }
}

void ValueWatcher::moved(Serial object, const Transform& transform) {
    if (const auto found = objects_.find(object); found != objects_.end()) {
        found->second.transform = transform;
        touched_.emplace_back(object, -1);
    }
}

void ValueWatcher::transitioned(const TransitionRecord& transition) {
    if (transition.transition == Transition::Marked) {
        anyMarked_ = true;
    } else if (transition.transition == Transition::Destroyed) {
        objects_.erase(transition.object);
    }
}

void ValueWatcher::phaseBegins(Phase next) {
    reportTouched();
    if (next == Phase::Delete && std::exchange(anyMarked_, false)) { // The last chance to read those that are to go.
        reportScripts();
    }
}

void ValueWatcher::frameEnds() {
    reportTouched();
    reportScripts();
    reportSketches();
}

void ValueWatcher::reportTouched() {
    std::ranges::sort(touched_);
    touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
    for (const auto& [serial, component] : std::exchange(touched_, {})) {
        const auto found = objects_.find(serial);
        if (found != objects_.end() && component < 0) {
            reportTransform(serial, found->second);
        } else if (found != objects_.end()) {
            reportComponent(serial, found->second, static_cast<std::uint16_t>(component));
        }
    }
}

void ValueWatcher::reportTransform(Serial serial, Watched& watched) {
    ValuesRecord record{serial, -1, 0, {}};
    for (const auto& [name, part] :
         {std::pair("position", &Transform::position), std::pair("rotation", &Transform::rotation),
          std::pair("scale", &Transform::scale)}) {
        if (!watched.reported || (*watched.reported).*part != watched.transform.*part) {
            record.values.push_back({name, widen(watched.transform.*part) + 0.0}); // Makes -0 a plain 0.
        }
    }
    watched.reported = watched.transform;
    report(std::move(record));
}

void ValueWatcher::reportComponent(Serial serial, Watched& watched, std::uint16_t index) {
    if (const ComponentType* type = world_.typeOf({watched.handle, index})) {
        Fields values = currentValuesOf(*world_.find(watched.handle), index);
        report({serial, index, type->index, changesBetween(watched.components[index], values)});
        watched.components[index] = std::move(values);
    }
}

void ValueWatcher::reportScripts() {
    if (std::exchange(scriptRan_, false)) {
        scripts_.read([this](ComponentHandle script, Fields changes) {
            report({script.object.generation, script.index, scriptType_->index, std::move(changes)});
        });
    }
}

void ValueWatcher::reportSketches() {
    for (const auto& [serial, shapes] : reportedSketches_) {
        if (objects_.contains(serial)) {
            sketches_.try_emplace(serial);
        }
    }
    for (const auto& [serial, now] : sketches_) {
        const std::vector<Sketch>& before = reportedSketches_[serial];
        ValuesRecord record{serial, -1, 0, {}};
        for (std::size_t index = 0; index < std::max(now.size(), before.size()); ++index) {
            if (index >= now.size() || index >= before.size() || now[index] != before[index]) {
                record.values.push_back({"drawn[" + std::to_string(index + 1) + "]",
                                         index < now.size() ? valueOfSketch(now[index]) : Value()});
            }
        }
        report(std::move(record));
    }
    reportedSketches_ = std::exchange(sketches_, {});
    std::erase_if(reportedSketches_, [](const auto& it) { return it.second.empty(); });
}

/// In parts, so that a large table makes no line that is too long to read.
void ValueWatcher::report(ValuesRecord record) const {
    constexpr std::size_t mostValues = 1000;
    if (record.values.size() > mostValues) {
        const Fields all = std::exchange(record.values, {});
        for (std::size_t first = 0; first < all.size(); first += mostValues) {
            const auto part = std::span(all).subspan(first, std::min(mostValues, all.size() - first));
            record.values.assign(part.begin(), part.end());
            report_(record);
        }
    } else if (!record.values.empty()) {
        report_(record);
    }
}

} // namespace fw
