#include "editor/panels/inspector/alias_rows.h"

#include "core/scene/script_data.h"
#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QVBoxLayout>

namespace fw {

AliasRows::AliasRows(const InspectorContext& context, ComponentKey key) : context_(context), key_(std::move(key)) {
    setObjectName("aliases");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    QLabel* heading = new ElidedLabel(tr("Aliases for names in the script"));
    heading->setContentsMargins(6, 4, 0, 2);
    setRole(*heading, "dim");
    layout->addWidget(heading);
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
        for (ObjectRow* row : std::exchange(rows_, {})) {
            row->hide();
            row->deleteLater(); // It may be the one that is being edited.
        }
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
