#include "editor/panels/inspector/settings_page.h"

namespace fw {
namespace {

template <class Whole>
FormField<Settings> wholeSetting(const char* name, Whole Settings::*member, double min, double max, const char* help) {
    FieldSpec spec = fieldSpec(name, PropertyKind::Integer, static_cast<double>(Settings{}.*member), help);
    spec.info.min = min;
    spec.info.max = max;
    return {std::move(spec), [member](const Settings& it) { return static_cast<double>(it.*member); },
            [member](Settings& it, const Value& value) { it.*member = static_cast<Whole>(heldOr<double>(value)); }};
}

/// Pushes the other corner along if need be, so that min never exceeds max.
FormField<Settings> roomCorner(const char* name, DVec3 Room::*corner) {
    return {fieldSpec(name, PropertyKind::Vector, Room{}.*corner, "A corner of the room"),
            [corner](const Settings& it) { return it.room.value_or(Room{}).*corner; },
            [corner](Settings& it, const Value& value) {
                Room room = it.room.value_or(Room{});
                const DVec3 moved = room.*corner = heldOr<DVec3>(value);
                room.min = glm::min(room.min, moved);
                room.max = glm::max(room.max, moved);
                it.room = std::move(room);
            },
            [](const Settings& it) { return it.room.has_value(); }};
}

std::vector<FormField<Settings>> settingFields() {
    constexpr double mostSteps = 1'000'000;
    constexpr double largestExact = 9'007'199'254'740'991;
    FieldSpec flat = fieldSpec("flat", PropertyKind::Bool, false, "The editor opens the scene in 2D mode");
    flat.label = QObject::tr("2D");
    return {
        wholeSetting("frameRate", &Settings::frameRate, 1, mostSteps, "Frames a second"),
        wholeSetting("fixedRate", &Settings::fixedRate, 1, mostSteps, "Steps of fixedUpdate and physics a second"),
        wholeSetting("maxFixedSteps", &Settings::maxFixedSteps, 0, mostSteps, "A longer frame drops the steps beyond"),
        {fieldSpec("gravity", PropertyKind::Vector, Settings{}.gravity, "Of rigid bodies"),
         [](const Settings& it) { return it.gravity; },
         [](Settings& it, const Value& value) { it.gravity = heldOr<DVec3>(value); }},
        wholeSetting("seed", &Settings::seed, -largestExact, largestExact, "Seeds math.random"),
        {flat, [](const Settings& it) { return it.flat; },
         [](Settings& it, const Value& value) { it.flat = heldOr<bool>(value); }},
        {fieldSpec("room", PropertyKind::Bool, false, "Bounds beyond which an object gets onOutside"),
         [](const Settings& it) { return it.room.has_value(); },
         [](Settings& it, const Value& value) {
             it.room = heldOr<bool>(value) ? std::optional(Room{}) : std::nullopt;
         }},
        roomCorner("roomMin", &Room::min),
        roomCorner("roomMax", &Room::max),
    };
}

QString settingEditText(const FieldSpec& spec) {
    return QObject::tr("Set %1 of the scene").arg(spec.label.isEmpty() ? spec.title().toLower() : spec.label);
}

} // namespace

SettingsPage::SettingsPage(const InspectorContext& context)
    : Card(context.theme, context.theme.icon("settings"), tr("Scene settings")) {
    SceneDocument& document = context.document;
    description_ = new PropertyRow(
        context, fieldSpec("description", PropertyKind::Text, {}, "What this scene is, or what to watch"),
        [&document](const ValueChange& change) {
            Value text = document.description();
            change(text);
            document.setDescription(tr("Set description of the scene"), heldOr<std::string>(text));
        });
    form_ = new Form<Settings>(
        context, settingFields(),
        [&document](const FieldSpec& spec, const std::function<void(Settings&)>& change) {
            Settings settings = document.settings();
            change(settings);
            document.setSettings(settingEditText(spec), std::move(settings));
        },
        [&document](const FieldSpec& spec, Gesture it) { followGestureIn(document, it, settingEditText(spec)); });
    addRow(description_);
    addRow(form_);
}

void SettingsPage::display(const Settings& settings, const std::string& description, bool readOnly) {
    description_->display({description}, {.readOnly = readOnly});
    form_->display(settings, readOnly);
}

} // namespace fw
