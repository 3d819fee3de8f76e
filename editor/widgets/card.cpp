#include "editor/widgets/card.h"

#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QGraphicsOpacityEffect>
#include <QMouseEvent>

namespace fw {

Card::Card(const Theme& theme, const QIcon& icon, const QString& title)
    : theme_(theme), header_(new QFrame),
      fold_(iconButton(theme.icon("chevron-down", &ThemeColors::dimText), "fold", tr("Fold or unfold %1").arg(title),
                       [this] { setFolded(!body_->isHidden()); })),
      title_(new ElidedLabel(title, "heading")), note_(new ElidedLabel), body_(new QWidget) {
    setObjectName(title);
    setAccessibleName(title);
    setRole(*this, "card");
    setRole(*header_, "cardHeader");
    header_->installEventFilter(this);

    // Unlike a label's pixmap, a button's icon follows the theme.
    QToolButton* picture = iconButton(icon, {}, title, [] {});
    picture->setAttribute(Qt::WA_TransparentForMouseEvents);
    picture->setFocusPolicy(Qt::NoFocus);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    note_->setContentsMargins(8, 0, 0, 0);

    layOutRow(header_, {fold_, picture, title_, {note_, 1}}, {1, 1, 1, 1});
    layOutColumn(body_, {}, {0, 3, 0, 3});
    layOutColumn(this, {header_, body_});
}

void Card::setTitle(const QString& title) {
    title_->setText(title);
    setAccessibleName(title);
}

void Card::setOff(bool off) {
    if (off == (body_->graphicsEffect() != nullptr)) {
        return;
    }
    auto* fade = off ? new QGraphicsOpacityEffect : nullptr;
    if (off) {
        fade->setOpacity(0.5);
    }
    body_->setGraphicsEffect(fade);
    setRole(*title_, off ? "off" : "heading");
}

void Card::setNote(const QString& text, const char* role) {
    note_->setText(text);
    setRole(*note_, role);
}

void Card::setFolded(bool folded) {
    body_->setHidden(folded);
    fold_->setIcon(theme_.icon(folded ? "chevron-right" : "chevron-down", &ThemeColors::dimText));
}

void Card::addRow(QWidget* row) {
    body_->layout()->addWidget(row);
}

void Card::addToHeader(QWidget* widget) {
    header_->layout()->addWidget(widget);
}

bool Card::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        setFolded(!body_->isHidden());
        return true;
    }
    return false;
}

QLabel* noteLabel(const QString& text, const char* role) {
    QLabel* label = wrappedLabel(text, role);
    label->setMinimumWidth(1);
    label->setContentsMargins(6, 2, 6, 2);
    return label;
}

} // namespace fw
