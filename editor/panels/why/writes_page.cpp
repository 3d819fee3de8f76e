#include "editor/panels/why/writes_page.h"

#include "core/base/value_text.h"
#include "core/debug/why/value_lookup.h"
#include "core/debug/why/write_text.h"
#include "editor/model/base/qt_text.h"

namespace fw {
namespace {

bool standsJustAfter(const Moment& moment, const ValueWrite& write) {
    const History& history = moment.history();
    if (moment.position().frame != write.frame) {
        return false;
    }
    const auto records = static_cast<std::uint32_t>(write.time.before - history.frame(write.frame).first);
    return moment.position() == history.positionOf(write.frame, {write.time.span, records});
}

void listWrite(LinkedPage& page, const WhyContext& context, const ValueAddress& value, const ValueWrite& write) {
    const Moment& moment = *context.session.moment();
    const WriteText text = writeText(moment.history(), value, write);
    page.beginParagraph(standsJustAfter(moment, write));
    page.addStrong(toQString(text.change));
    page.addDim((text.remark.empty() ? "" : ", " + toQString(text.remark)) + QObject::tr(" in "));
    page.addMomentLink(toQString(text.when), [context, write] { context.session.seekWrite(write); });
    if (write.object.empty()) {
        page.addDim(QObject::tr(", by "));
        page.add(toQString(text.writer));
        return;
    }
    page.breakLine();
    page.addDim(QObject::tr("by "));
    page.addLink(toQString(text.writer), [context, id = write.object] { context.selection.select(id); });
    if (text.source.empty()) {
        return;
    }
    // The writer mostly names its file already.
    const QString file = toQString(write.source.file).section('/', -1);
    const bool named = !file.isEmpty() && write.source.line > 0 && toQString(text.writer).endsWith(' ' + file);
    const QString source = named ? QObject::tr("line\u00a0%1").arg(write.source.line) : toQString(text.source);
    page.addDim(", ");
    if (!context.navigator.canReveal(write.source)) {
        page.add(source);
    } else {
        page.addLink(source,
                     [context, write] { context.navigator.revealSource(write.source, write.object, write.component); });
    }
}

QString shortText(const Value& value) {
    constexpr int longest = 120;
    const QString text = toQString(valueText(value));
    return text.size() > longest ? text.left(longest) + "…" : text;
}

/// Each value leads to its writes.
void listModules(LinkedPage& page, const WhyContext& context, const Fields& modules) {
    page.addDim(modules.empty() ? QObject::tr(", when no module had run.")
                                : QObject::tr(". Click a value to learn who changed it."));
    for (const Field& module : modules) {
        page.beginParagraph();
        page.addHeading(toQString(module.name));
        for (const Field& group : partsOf(module.value)) {
            for (const Field& variable : partsOf(group.value)) {
                const ValueAddress value{module.name, ValueAddress::Kind::Module, 0, {group.name, variable.name}};
                page.breakLine();
                page.addLink(toQString(valuePathText(value.path)),
                             [context, value] { context.session.askWrites(value); });
                page.add(" = " + shortText(variable.value));
            }
        }
    }
}

} // namespace

void listWrites(LinkedPage& page, const WhyContext& context, const AskedWrites& asked, const WritesAnswer& answer) {
    page.beginParagraph();
    page.addDim(QObject::tr("Asked at "));
    page.addMomentLink(asked.moment, [context, position = answer.position] { context.session.seek(position); });
    if (!answer.writes) {
        page.addDim(QObject::tr(", when it did not exist."));
        return;
    }
    if (answer.value.path.empty()) {
        return listModules(page, context, partsOf(answer.writes->value));
    }
    page.addDim(asked.objectWasGone ? QObject::tr(", after its object was destroyed. It was ")
                                    : QObject::tr(", when it was "));
    page.addStrong(shortText(answer.writes->value));
    for (const ValueWrite& write : answer.writes->writes) {
        listWrite(page, context, answer.value, write);
    }
    page.beginParagraph();
    page.addDim(toQString(closingText(*answer.writes)));
}

} // namespace fw
