#include "editor/panels/inspector/value_menu.h"

#include "core/base/value_text.h"
#include "core/debug/history/value_names.h"
#include "core/debug/why/value_lookup.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/pickers.h"
#include "editor/widgets/plain_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace fw {
namespace {

void addValueEntries(QMenu& menu, const InspectorContext& context, const ValueAddress& address, const Value& value) {
    menu.addAction(QObject::tr("Who Changed This?"), &menu, [context, address] { context.session.askWrites(address); });
    const bool pinned = context.pins.has(address);
    menu.addAction(pinned ? QObject::tr("Unpin from the Timeline") : QObject::tr("Plot in the Timeline"), &menu,
                   [context, address, pinned] { context.pins.setPinned(address, !pinned); });
    menu.addAction(QObject::tr("Copy Value"), &menu,
                   [value] { QGuiApplication::clipboard()->setText(toQString(valueText(value, Digits::Exact))); });
    menu.addSeparator();
    constexpr std::size_t mostParts = 200;
    const Fields parts = partsOf(value);
    for (const Field& part : std::span(parts).first(std::min(parts.size(), mostParts))) {
        ValueAddress inner = address;
        inner.path.push_back(part.name);
        const QString text = toQString(valuePathText(inner.path)) + " = " + textWithNames(context.document, part.value);
        QMenu* submenu = menu.addMenu(
            plainMenuText(menu.fontMetrics().elidedText(text.left(200).simplified(), Qt::ElideRight, 320)));
        QObject::connect(submenu, &QMenu::aboutToShow, submenu, [submenu, context, inner, held = part.value] {
            if (submenu->isEmpty()) {
                addValueEntries(*submenu, context, inner, held);
            }
        });
    }
}

} // namespace

void fillValueMenu(QMenu& menu, const InspectorContext& context, const ValueAddress& value) {
    if (const Moment* moment = context.session.moment()) {
        addValueEntries(menu, context, value, valueOf(*moment, moment->find(value.object), value).value_or(Value()));
    }
}

} // namespace fw
