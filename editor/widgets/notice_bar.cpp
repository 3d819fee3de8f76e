#include "editor/widgets/notice_bar.h"

#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>

namespace fw {
namespace {

void showNoticeDetails(QWidget& parent, const QString& details) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(NoticeBar::tr("Details"));
    auto* text = new QPlainTextEdit(details);
    text->setReadOnly(true);
    text->setAccessibleName(dialog.windowTitle());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    dialog.resize(720, 360);
    dialog.exec();
}

} // namespace

NoticeBar::NoticeBar(const Theme& theme, const QString& iconName, ThemeColor tint)
    : label_(wrappedLabel()), detailsButton_(new QToolButton) {
    setRole(*this, "cardHeader");
    label_->setMinimumWidth(120); // Else one long word would widen the window.
    detailsButton_->setText(tr("Details…"));
    connect(detailsButton_, &QToolButton::clicked, this, [this] { showNoticeDetails(*this, details_); });

    auto* symbol = new QLabel;
    const auto paintSymbol = [symbol, icon = theme.icon(iconName, tint)] {
        symbol->setPixmap(icon.pixmap(QSize(16, 16), symbol->devicePixelRatioF()));
    };
    paintSymbol();
    connect(&theme, &Theme::changed, symbol, paintSymbol);

    QToolButton* dismiss = toolButton(theme.icon("close", &ThemeColors::dimText), {}, tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

    layOutRow(this, {symbol, {label_, 1}, detailsButton_, dismiss}, {8, 3, 3, 3}, styleSpacing);
    hide();
}

void NoticeBar::present(const QString& text, const QString& details) {
    constexpr int longest = 300;
    const bool cut = text.size() > longest;
    label_->setText(cut ? text.left(longest).simplified() + "…" : text.simplified());
    details_ = details.isEmpty() && cut ? text : details;
    detailsButton_->setVisible(!details_.isEmpty());
    setVisible(!text.isEmpty());
}

void NoticeBar::addButton(QAction* action) {
    auto* button = new QToolButton(this);
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    setRole(*button, "framed");
    auto* row = static_cast<QBoxLayout*>(layout());
    row->insertWidget(row->indexOf(detailsButton_), button);
    const auto follow = [button, action] { button->setVisible(action->isVisible()); };
    connect(action, &QAction::visibleChanged, button, follow);
    follow();
}

void NoticeBar::withdraw(const QString& text) {
    if (label_->text() == text.simplified()) {
        hide();
    }
}

} // namespace fw
