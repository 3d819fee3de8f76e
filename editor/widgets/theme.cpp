#include "editor/widgets/theme.h"

#include "editor/widgets/editor_style.h"
#include "editor/widgets/tinted_icon.h"

#include <QApplication>
#include <QPalette>
#include <QStyle>
#include <QToolTip>
#include <QWidget>

namespace fw {
namespace {

ThemeColors darkColors() {
    return {.window = 0x1b1d22,
            .panel = 0x262930,
            .field = 0x1f2127,
            .raised = 0x333740,
            .hover = 0x3e434e,
            .border = 0x3f444f,
            .text = 0xdcdfe5,
            .dimText = 0x969ca8,
            .accent = 0x5ca8ff,
            .selection = 0x2f4f7a,
            .success = 0x5fd38a,
            .warning = 0xf2b84b,
            .error = 0xff6f6f,
            .special = 0xc195f5,
            .changed = QColor(242, 184, 75, 60),
            .axisX = 0xf2656e,
            .axisY = 0x86cf4f,
            .axisZ = 0x559cf7,
            .viewport = 0x30343c,
            .grid = 0x59606d};
}

ThemeColors lightColors() {
    return {.window = 0xe2e4e9,
            .panel = 0xf2f3f6,
            .field = 0xffffff,
            .raised = 0xe3e6eb,
            .hover = 0xd3d8e0,
            .border = 0xc2c7d0,
            .text = 0x20242b,
            .dimText = 0x5f6673,
            .accent = 0x1565cf,
            .selection = 0xc3dbfa,
            .success = 0x157a3d,
            .warning = 0x9c6200,
            .error = 0xc52a2a,
            .special = 0x7a3fc4,
            .changed = QColor(255, 190, 40, 90),
            .axisX = 0xcf3340,
            .axisY = 0x3f8a12,
            .axisZ = 0x1f6bd6,
            .viewport = 0xcdd3dc,
            .grid = 0x929aa8};
}

QPalette paletteOf(const ThemeColors& colors) {
    QPalette palette(colors.raised, colors.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.dimText);
    }
    palette.setColor(QPalette::Base, colors.field);
    palette.setColor(QPalette::AlternateBase, colors.panel);
    palette.setColor(QPalette::ToolTipBase, colors.raised);
    palette.setColor(QPalette::PlaceholderText, colors.dimText);
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::LinkVisited, colors.accent);
    palette.setColor(QPalette::BrightText, colors.error);
    palette.setColor(QPalette::Light, colors.hover);
    palette.setColor(QPalette::Mid, colors.border);
    palette.setColor(QPalette::Dark, colors.window);
    return palette;
}

} // namespace

Theme::Theme(ThemeKind kind) : kind_(kind), colors_(std::make_shared<ThemeColors>()) {
    apply();
}

void Theme::setKind(ThemeKind kind) {
    if (kind != kind_) {
        kind_ = kind;
        apply();
        emit changed();
    }
}

QIcon Theme::icon(const QString& name, ThemeColor tint) const {
    for (auto [cached, end] = std::as_const(icons_).equal_range(name); cached != end; ++cached) {
        if (cached->tint == tint) {
            return cached->icon;
        }
    }
    return icons_.insert(name, {tint, makeTintedIcon(name, colors_, tint)})->icon;
}

void Theme::apply() {
    *colors_ = kind_ == ThemeKind::Dark ? darkColors() : lightColors();
    qApp->setStyleSheet({});
    QApplication::setStyle(makeEditorStyle(*colors_).release());
    QApplication::setPalette(paletteOf(*colors_));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(*colors_));
}

void setRole(QWidget& widget, const char* role) {
    if (widget.property("role").toString() == QLatin1String(role)) {
        return;
    }
    widget.setProperty("role", QLatin1String(role));
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

QColor withAlpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

} // namespace fw
