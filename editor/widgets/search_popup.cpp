#include "editor/widgets/search_popup.h"

#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScreen>
#include <QStyleOptionButton>
#include <QTreeWidget>

namespace fw {
namespace {

class SearchPopup final : public QFrame {
public:
    SearchPopup(QWidget& anchor, Search search, std::function<void(const std::string&)> chosen,
                const QString& placeholder)
        : QFrame(&anchor, Qt::Popup), search_(std::move(search)), chosen_(std::move(chosen)) {
        setObjectName("searchPopup");
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(QFrame::StyledPanel);
        field_->setPlaceholderText(placeholder);
        field_->setAccessibleName(placeholder);
        list_->setAccessibleName(tr("Matches"));
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setFrameShape(QFrame::NoFrame);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setStretchLastSection(false);
        list_->setColumnWidth(1, 96);

        layOutColumn(this, {field_, list_}, {4, 4, 4, 4}, styleSpacing);
        connect(field_, &QLineEdit::textChanged, this, &SearchPopup::fill);
        connect(list_, &QTreeWidget::itemClicked, this, &SearchPopup::choose);
        chooseRowsFrom(*field_, *list_);
        fill({});
        placeBy(anchor);
        show();
        field_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            choose(list_->currentItem());
        } else {
            QFrame::keyPressEvent(event);
        }
    }

private:
    void placeBy(const QWidget& anchor) {
        const QRect screen = anchor.screen()->availableGeometry();
        const QRect by(anchor.mapToGlobal(QPoint()), anchor.size());
        QRect area(by.bottomLeft(), QSize(std::max(by.width(), 290), 320));
        if (area.bottom() > screen.bottom()) {
            area.moveTop(std::max(screen.top(), by.top() - area.height()));
        }
        area.moveRight(std::min(area.right(), screen.right()));
        setGeometry(area);
    }

    void fill(const QString& typed) {
        entries_ = search_(typed.trimmed());
        list_->clear();
        for (const SearchEntry& entry : entries_) {
            auto* item = new QTreeWidgetItem(list_, {entry.text, entry.detail});
            item->setIcon(0, entry.icon);
            item->setSizeHint(0, {0, fontMetrics().height() + 6});
            item->setToolTip(0, plainToolTip(entry.toolTip));
            item->setForeground(1, palette().placeholderText());
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    void choose(QTreeWidgetItem* item) {
        if (item != nullptr) {
            close();
            chosen_(entries_.at(static_cast<std::size_t>(list_->indexOfTopLevelItem(item))).key);
        }
    }

    Search search_;
    std::function<void(const std::string&)> chosen_;
    std::vector<SearchEntry> entries_;
    QLineEdit* field_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void openSearchPopup(QWidget& anchor, Search search, std::function<void(const std::string& key)> chosen,
                     const QString& placeholder) {
    new SearchPopup(anchor, std::move(search), std::move(chosen), placeholder);
}

PickerButton::PickerButton(const Theme& theme) : theme_(theme) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void PickerButton::display(const QString& text, const QIcon& icon, ThemeColor color) {
    shown_ = text;
    color_ = color;
    setText(plainMenuText(text));
    setIcon(icon);
    setToolTip(plainToolTip(text));
    update();
}

QSize PickerButton::sizeHint() const {
    return {80, fontMetrics().height() + 8};
}

void PickerButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QStyleOptionButton option;
    initStyleOption(&option);
    style()->drawControl(QStyle::CE_PushButtonBevel, &option, &painter, this);

    constexpr int side = 14;
    QRect area = rect().adjusted(5, 0, -3, 0);
    if (!icon().isNull()) {
        icon().paint(&painter, QRect(area.left(), 0, side, height()));
        area.setLeft(area.left() + side + 4);
    }
    if (isEnabled()) {
        area.setRight(area.right() - side);
        theme_.icon("chevron-down", &ThemeColors::dimText).paint(&painter, QRect(area.right(), 0, side, height()));
    }
    painter.setPen(theme_.colors().*color_);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(shown_, Qt::ElideRight, area.width()));
}

} // namespace fw
