#include "editor/panels/inspector/script_rows.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/script_source.h"
#include "editor/widgets/card.h"
#include "editor/widgets/widgets.h"

#include <QPushButton>

namespace fw {
namespace {

constexpr const char* starterScript = R"(properties = { speed = 1.0 } -- shown in the inspector, copied into self

function init(self)
end

function update(self, dt)
end
)";

FieldSpec specOfDeclared(const Field& declared) {
    const Value& value = declared.value;
    const std::initializer_list<std::pair<bool, PropertyKind>> kinds = {
        {value.as<bool>(), PropertyKind::Bool},        {value.as<double>(), PropertyKind::Number},
        {value.as<std::string>(), PropertyKind::Text}, {value.as<DVec3>(), PropertyKind::Vector},
        {value.as<ObjectRef>(), PropertyKind::Object}, {value.as<PrefabRef>(), PropertyKind::Prefab}};
    for (const auto& [held, kind] : kinds) {
        if (held) {
            return fieldSpec(declared.name, kind, value, "Declared by the script, and copied into self");
        }
    }
    return fieldSpec(declared.name, PropertyKind::Fields, {}, "The script does not declare this. Reset it to drop it.");
}

bool isEmptyScript(const ComponentData& script) {
    return scriptFileOf(script) == nullptr && (inlineSourceOf(script) == nullptr || inlineSourceOf(script)->empty());
}

bool isSameScript(const ComponentData& one, const ComponentData& other) {
    const auto same = [](const auto* left, const auto* right) {
        return left && right ? *left == *right : left == right;
    };
    return same(scriptFileOf(one), scriptFileOf(other)) && same(inlineSourceOf(one), inlineSourceOf(other));
}

void discardRows(std::vector<ObjectRow*>& rows) {
    for (ObjectRow* row : std::exchange(rows, {})) {
        row->hide();
        row->deleteLater(); // It may be the one that is being edited.
    }
}

} // namespace

ScriptRows::ScriptRows(const InspectorContext& context, ComponentKey key)
    : context_(context), key_(std::move(key)), open_(pushButton("editScript", {}, [this] { openScript(); })),
      error_(noteLabel({}, "error")) {
    open_->setIcon(context.theme.icon("edit"));
    error_->setObjectName("scriptError");

    layOutColumn(this, {layOutRow(nullptr, {open_}, {6, 2, 6, 3}), error_});
}

void ScriptRows::display(const Inspected& subject) {
    const auto index = static_cast<std::size_t>(key_.indexIn(subject.first()));
    open_->setText(isEmptyScript(subject.first().components[index]) ? tr("Write Script") : tr("Edit Script"));
    if (Fields declared = declaredByAll(subject); declared != declared_) {
        makeRows(std::move(declared));
    }
    // Once it runs, `self` holds the same values, and up to date.
    const bool hasSelf = subject.isLive() && !subject.moment->object(subject.serial).fieldsOf(index).empty();
    for (ObjectRow* row : rows_) {
        row->setHidden(hasSelf);
        row->display(subject);
    }
}

Fields ScriptRows::declaredByAll(const Inspected& subject) {
    const auto scriptOf = [&](const SceneObject* it) -> const ComponentData& {
        return it->components[static_cast<std::size_t>(key_.indexIn(*it))];
    };
    const ComponentData& script = scriptOf(subject.objects.front());
    alike_ = (alike_ || !subject.continues) && std::ranges::all_of(subject.objects, [&](const SceneObject* it) {
                 return isSameScript(script, scriptOf(it));
             });
    const auto info = context_.scripts.describe(script);
    errorLine_ = info ? 0 : info.error().line;
    error_->setVisible(!alike_ || (!info && !subject.isLive()));
    setRole(*error_, alike_ ? "error" : "dim");
    if (!alike_) {
        error_->setText(tr("The selected objects have different scripts."));
        return {};
    }
    if (!info) {
        const QString message = toQString(info.error().message);
        error_->setText(errorLine_ > 0 ? tr("Line %1: %2").arg(errorLine_).arg(message) : message);
    }
    Fields declared = info ? info->properties : Fields();
    for (const Field& given : heldOr<Fields>(PropertyAddress{key_, "properties"}.read(subject.first(), {}))) {
        if (findField(declared, given.name) == nullptr) {
            declared.push_back({given.name, {}});
        }
    }
    constexpr std::size_t mostRows = 200;
    declared.resize(std::min(declared.size(), mostRows));
    return declared;
}

void ScriptRows::makeRows(Fields declared) {
    discardRows(rows_);
    declared_ = std::move(declared);
    for (const Field& property : declared_) {
        rows_.push_back(new ObjectRow(context_, specOfDeclared(property), {key_, "properties", property.name}));
        layout()->addWidget(rows_.back());
    }
}

void ScriptRows::openScript() {
    SceneDocument& document = context_.document;
    const ObjectId id = context_.selection.current();
    PropertyPlace owner =
        document.node(id) != nullptr ? PropertyPlace{document.scope(), id} : authoredPlaceOf(document, id);
    const auto object = objectIn(document, owner.prefab, owner.object);
    owner.component = object ? key_.indexIn(*object) : -1;
    if (!object || owner.component < 0) {
        context_.notices.showStatus(tr("The scene no longer has this script."));
        return;
    }
    const ComponentData& script = object->components[static_cast<std::size_t>(owner.component)];
    if (isEmptyScript(script)) {
        const PropertyPlace home = whereSourceIsWritten(document, owner);
        const QString text = tr("Write script");
        context_.notices.report(stepIn(document, text, home.prefab, [&] {
            return document.change(text, {home.object}, [&](SceneObject& it) {
                PropertyAddress{key_, "source"}.write(it, starterScript);
            });
        }));
    }
    const FilePath* file = scriptFileOf(script);
    context_.navigator.revealScript({.file = file != nullptr ? *file : FilePath{}, .owner = owner, .line = errorLine_});
}

AliasRows::AliasRows(const InspectorContext& context, ComponentKey key) : context_(context), key_(std::move(key)) {
    setObjectName("aliases");
    layOutColumn(this, {subheading(tr("Aliases for names in the script"))});
    hide();
}

void AliasRows::display(const Inspected& subject) {
    constexpr std::size_t mostRows = 200;
    std::vector<std::pair<std::string, PropertyKind>> aliases;
    const ComponentData& script = subject.first().components[static_cast<std::size_t>(key_.indexIn(subject.first()))];
    for (const Field& alias : scriptFieldsOf(script, "aliases")) {
        if (subject.selected == 1 && aliases.size() < mostRows) {
            aliases.emplace_back(alias.name, alias.value.as<PrefabRef>() ? PropertyKind::Prefab : PropertyKind::Object);
        }
    }
    if (aliases != aliases_) {
        discardRows(rows_);
        aliases_ = std::move(aliases);
        for (const auto& [name, kind] : aliases_) {
            FieldSpec spec = fieldSpec(name, kind, {},
                                       kind == PropertyKind::Prefab ? "What world.spawn takes this name for"
                                                                    : "What world.find takes this id for");
            spec.label = '"' + toQString(name) + '"';
            rows_.push_back(new ObjectRow(context_, std::move(spec), {key_, "aliases", name}));
            layout()->addWidget(rows_.back());
        }
    }
    for (ObjectRow* row : rows_) {
        row->display(subject);
    }
    setVisible(!rows_.empty());
}

} // namespace fw
