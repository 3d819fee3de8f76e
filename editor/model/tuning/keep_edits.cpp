#include "editor/model/tuning/keep_edits.h"

#include "core/base/text.h"
#include "core/scene/references.h"
#include "core/world/property_changes.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/script_library.h"
#include "editor/model/scripts/script_source.h"

#include <framewalk/registry.h>

namespace fw {
namespace {

/// Where a live edit goes in the document.
struct AuthoredEdit {
    PropertyPlace object;
    PropertyAddress address;
    Value value;
};

bool namesSpawnedObject(const Value& value) {
    if (const auto* list = value.as<ValueList>()) {
        return std::ranges::any_of(*list, namesSpawnedObject);
    }
    return value.as<ObjectRef>() != nullptr && !prefabOfSpawnedId(value.as<ObjectRef>()->id).empty();
}

class EditPlacer {
public:
    EditPlacer(const LiveEdits& edits, SceneDocument& document, ScriptLibrary& scripts)
        : edits_(edits), document_(document), scripts_(scripts) {}

    /// The error says why it has no place.
    Result<AuthoredEdit> place(const LiveEdit& edit) {
        const PropertyPlace place = authoredPlaceOf(document_, edit.address.object);
        const auto object = objectIn(document_, place.prefab, place.object);
        if (!object) {
            return failure("the scene no longer has that object");
        }
        AuthoredEdit authored{place, {edit.component, edit.address.path.front()}, edit.value};
        const auto fits = edit.component.type.empty() ? checkTransform(edit) : fitToComponent(*object, authored);
        return fits ? Result<AuthoredEdit>(std::move(authored)) : fits.error();
    }

private:
    static Result<void> checkTransform(const LiveEdit& edit) {
        const ObjectId& id = edit.address.object;
        if (edit.reparented) {
            return failure("the run has given it another parent");
        }
        const bool isSpawnedRoot = !prefabOfSpawnedId(id).empty() && ownerOfId(id) == id;
        return isSpawnedRoot && edit.address.path.front() == "position" ? failure("it is placed by whoever spawns it")
                                                                        : Result<void>();
    }

    Result<void> fitToComponent(const SceneObject& object, AuthoredEdit& edit) {
        const int index = edit.address.component.indexIn(object);
        if (index < 0) {
            return failure("it no longer has that " + edit.address.component.type);
        }
        if (namesSpawnedObject(edit.value)) {
            return failure("it names an object that exists only in the run");
        }
        const ComponentData& component = object.components[static_cast<std::size_t>(index)];
        return component.type == scriptType ? fitToScript(component, edit) : fitToProperty(component, edit);
    }

    Result<void> fitToScript(const ComponentData& script, AuthoredEdit& edit) {
        edit.address.field = std::exchange(edit.address.property, "properties");
        const auto info = scripts_.describe(script);
        if (!info) {
            return failure("its script has an error");
        }
        auto value = findField(info->properties, edit.address.field) != nullptr
                         ? info->convert(edit.address.field, edit.value)
                         : failure("the script does not list it in its properties");
        if (!value) {
            return value.error();
        }
        edit.value = std::move(*value);
        return {};
    }

    Result<void> fitToProperty(const ComponentData& component, AuthoredEdit& edit) const {
        const ComponentType* type = document_.registry().find(component.type);
        const PropertyInfo* property = type != nullptr ? type->findProperty(edit.address.property) : nullptr;
        if (property == nullptr) {
            return failure("a " + component.type + " has no such property");
        }
        edit.value = asPropertyValue(*type, edit.address.property, edit.value); // A recording's file has no types.
        if (auto* file = edit.value.as<FilePath>()) {
            *file = SceneFolder(document_.header()).rebased(*file, edits_.firstSceneFolder());
        }
        return property->validate(edit.value);
    }

    const LiveEdits& edits_;
    SceneDocument& document_;
    ScriptLibrary& scripts_;
};

std::optional<Value> authoredValue(const SceneDocument& document, const AuthoredEdit& edit) {
    const auto object = objectIn(document, edit.object.prefab, edit.object.object);
    return object ? std::optional(edit.address.read(*object, {})) : std::nullopt;
}

Result<void> writeEdit(SceneDocument& document, const QString& text, const AuthoredEdit& edit) {
    return stepIn(document, text, edit.object.prefab, [&] {
        return document.change(text, {edit.object.object},
                               [&](SceneObject& object) { edit.address.write(object, edit.value); });
    });
}

} // namespace

void keepEdits(LiveEdits& edits, std::span<const LiveEdit> chosen, SceneDocument& document, KeptEdits& kept) {
    ScriptLibrary scripts(document);
    const auto refuse = [&](const LiveEdit& edit, const Diagnostic& cause) {
        kept.refusals << toQString(edit.text() + ": " + cause.message);
    };
    std::vector<std::pair<LiveEdit, AuthoredEdit>> placed;
    for (const LiveEdit& edit : chosen) {
        if (edits.documentOf(edit) != &document) {
            continue;
        }
        if (auto authored = EditPlacer(edits, document, scripts).place(edit)) {
            placed.emplace_back(edit, std::move(*authored));
        } else {
            refuse(edit, authored.error());
        }
    }
    const QString text = placed.size() == 1 ? QObject::tr("Keep %1").arg(toQString(placed.front().first.text()))
                                            : QObject::tr("Keep %1 Live Edits").arg(placed.size());
    std::ignore = document.step(text, [&] {
        for (const auto& each : placed) {
            const auto before = authoredValue(document, each.second);
            if (const auto written = writeEdit(document, text, each.second); !written) {
                refuse(each.first, written.error());
                continue;
            }
            const bool changed = authoredValue(document, each.second) != before;
            // Undo gives the edit back to the run.
            edits.markKept(each.first, [&edits, each, before, changed] {
                const SceneDocument* scene = edits.documentOf(each.first);
                return !changed || scene == nullptr || authoredValue(*scene, each.second) != before;
            });
            ++kept.count;
        }
        return Result<void>();
    });
}

} // namespace fw
