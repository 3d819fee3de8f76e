#include "editor/widgets/editor_style.h"

#include "editor/widgets/tinted_icon.h"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace fw {
namespace {

// Item views, combo boxes and spin boxes are left to the style: a rule on them would lose their arrows and slow their
// rows.
constexpr const char* styleSheetTemplate = R"(
QMainWindow, QMenuBar, QStatusBar, QMainWindow::separator { background: @window; }
QMainWindow::separator { width: 4px; height: 4px; }
QMainWindow::separator:hover, QSplitter::handle:hover { background: @accent; }
QStatusBar::item { border: none; }
QMenuBar::item { padding: 4px 9px; background: transparent; border-radius: 4px; }
QMenuBar::item:selected { background: @hover; }
QToolBar { background: transparent; border: none; spacing: 2px; padding: 2px; }
QToolBar::separator { background: @border; width: 1px; height: 1px; margin: 5px; }
QDockWidget::title { background: @panel; padding: 5px 8px; }
QDockWidget > QWidget { background: @panel; }
QDockWidget > QListView { background: @field; }
QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 2px; background: transparent; }
QToolButton:hover { background: @hover; }
QToolButton:checked, QToolButton:pressed { background: @selection; }
QToolButton:focus { border-color: @accent; }
QToolButton[popupMode="1"] { padding-right: 14px; }
QToolButton::menu-indicator { image: none; }
QPushButton { background: @raised; border: 1px solid @border; border-radius: 4px; padding: 4px 12px; }
QPushButton:hover { background: @hover; }
QPushButton:pressed, QPushButton:checked { background: @selection; }
QPushButton:focus, QPushButton:default { border-color: @accent; }
QPushButton:disabled { background: transparent; }
QLineEdit { background: @field; border: 1px solid @border; border-radius: 3px; padding: 2px; }
QLineEdit:focus { border-color: @accent; }
QLineEdit:disabled, QLineEdit:read-only { background: transparent; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; background: transparent; }
QAbstractItemView QLineEdit { padding: 0; background: @field; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { background: transparent; color: @dimText; padding: 5px 10px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { background: @panel; color: @text; border-bottom-color: @accent; }
QHeaderView::section { background: @panel; color: @dimText; border: none; border-right: 1px solid @border;
                       padding: 3px 6px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @dimText; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QToolTip { background: @raised; color: @text; border: 1px solid @border; padding: 4px; }
QToolButton[role="framed"] { border: 1px solid @dimText; padding: 2px 8px; }
QLabel[role="off"] { color: @dimText; font-weight: 600; }
QLabel[role="dim"] { color: @dimText; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="warning"] { color: @warning; }
QLabel[role="error"] { color: @error; }
QProgressBar[role="thin"] { background: @border; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar[role="thin"]::chunk { background: @accent; border-radius: 3px; }
QFrame[role="card"] { border: 1px solid @border; border-radius: 5px; }
QFrame[role="cardHeader"] { background: @raised; border-radius: 4px; }
QFrame[role="banner"] { background: @selection; border-radius: 4px; }
)";

class EditorStyle final : public QProxyStyle {
public:
    explicit EditorStyle(const ThemeColors& colors)
        : QProxyStyle(QStringLiteral("Fusion")), colors_(std::make_shared<const ThemeColors>(colors)) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
            drawCheckBox(*option, *painter);
        } else if (element == PE_PanelMenu) {
            painter->fillRect(option->rect, colors_->border);
            painter->fillRect(option->rect.adjusted(1, 1, -1, -1), colors_->field);
        } else if (element != PE_FrameMenu) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option);
        if (control == CC_ComboBox && box != nullptr && !box->editable) {
            drawComboBox(*box, subControlRect(control, box, SC_ComboBoxArrow, widget), *painter);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        if (metric == PM_MenuHMargin || metric == PM_MenuVMargin) {
            return 3;
        }
        return metric == PM_ListViewIconSize ? 16 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        switch (which) {
        case SP_TitleBarCloseButton:
        case SP_DockWidgetCloseButton:
        case SP_LineEditClearButton:
            return makeTintedIcon("close", colors_, &ThemeColors::dimText);
        case SP_MessageBoxQuestion:
            return makeTintedIcon("help", colors_, &ThemeColors::accent);
        case SP_MessageBoxInformation:
            return makeTintedIcon("info", colors_, &ThemeColors::accent);
        case SP_MessageBoxWarning:
            return makeTintedIcon("warning", colors_, &ThemeColors::warning);
        case SP_MessageBoxCritical:
            return makeTintedIcon("error", colors_, &ThemeColors::error);
        case SP_TitleBarNormalButton:
            return makeTintedIcon("float", colors_, &ThemeColors::dimText);
        case SP_ToolBarHorizontalExtensionButton:
            return makeTintedIcon("more", colors_, &ThemeColors::text);
        default:
            return QProxyStyle::standardIcon(which, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) {
            return 0;
        }
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

private:
    /// Flat, like the buttons.
    void drawComboBox(const QStyleOption& option, const QRect& arrow, QPainter& painter) const {
        const bool enabled = option.state.testFlag(State_Enabled);
        const QColor fill = option.state.testFlag(State_MouseOver) ? colors_->hover : colors_->raised;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(option.state.testFlag(State_HasFocus) ? colors_->accent : colors_->border);
        painter.setBrush(enabled ? QBrush(fill) : QBrush());
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        if (enabled) {
            const QPointF middle = QRectF(arrow).center();
            painter.setPen(QPen(colors_->dimText, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(QPolygonF({{-3.5, -2}, {0, 1.5}, {3.5, -2}}).translated(middle));
        }
        painter.restore();
    }

    void drawCheckBox(const QStyleOption& option, QPainter& painter) const {
        const bool on = option.state.testFlag(State_On);
        const bool mixed = option.state.testFlag(State_NoChange);
        const bool focused = option.state.testFlag(State_HasFocus) && option.state.testFlag(State_KeyboardFocusChange);
        const QColor fill = option.state.testFlag(State_Enabled) ? colors_->accent : colors_->dimText;
        const QRectF box = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };

        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(focused ? colors_->text : (on || mixed ? fill : colors_->dimText));
        painter.setBrush(on || mixed ? fill : colors_->field);
        painter.drawRoundedRect(box, 3, 3);
        painter.setPen(QPen(colors_->field, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (mixed) {
            painter.drawLine(at(0.27, 0.5), at(0.73, 0.5));
        } else if (on) {
            painter.drawPolyline(QPolygonF({at(0.24, 0.52), at(0.43, 0.72), at(0.77, 0.3)}));
        }
        painter.restore();
    }

    std::shared_ptr<const ThemeColors> colors_;
};

} // namespace

std::unique_ptr<QStyle> makeEditorStyle(const ThemeColors& colors) {
    return std::make_unique<EditorStyle>(colors);
}

QString styleSheetOf(const ThemeColors& colors) {
    const std::initializer_list<std::pair<const char*, QColor>> names = {
        {"@window", colors.window},   {"@panel", colors.panel},     {"@field", colors.field},
        {"@raised", colors.raised},   {"@hover", colors.hover},     {"@border", colors.border},
        {"@text", colors.text},       {"@dimText", colors.dimText}, {"@accent", colors.accent},
        {"@warning", colors.warning}, {"@error", colors.error},     {"@selection", colors.selection}};
    QString sheet = QLatin1String(styleSheetTemplate);
    for (const auto& [name, color] : names) {
        sheet.replace(QLatin1String(name), color.name());
    }
    return sheet;
}

} // namespace fw
