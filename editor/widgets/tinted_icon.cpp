#include "editor/widgets/tinted_icon.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace fw {
namespace {

class TintedIconEngine final : public QIconEngine {
public:
    TintedIconEngine(QString name, std::shared_ptr<const ThemeColors> colors, ThemeColor tint)
        : name_(std::move(name)), colors_(std::move(colors)), tint_(tint) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIconEngine(name_, colors_, tint_); }
    QString iconName() override { return name_; }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        QRect square({}, actualSize(rect.size(), mode, state));
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QColor color = (*colors_).*tint_;
        if (mode == QIcon::Disabled) {
            color = colors_->dimText;
            color.setAlphaF(0.5F);
        }
        const QSize square = actualSize(size, mode, state);
        const QString key = QStringLiteral("framewalk/%1/%2/%3").arg(name_).arg(square.width()).arg(color.rgba());
        QPixmap result;
        if (!square.isEmpty() && !QPixmapCache::find(key, &result)) {
            result = render(square, color);
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    [[nodiscard]] QPixmap render(QSize size, const QColor& color) const {
        QImage image(size, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(name_)).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), color);
        painter.end();
        return QPixmap::fromImage(std::move(image));
    }

    QString name_;
    std::shared_ptr<const ThemeColors> colors_;
    ThemeColor tint_;
};

} // namespace

QIcon makeTintedIcon(const QString& name, std::shared_ptr<const ThemeColors> colors, ThemeColor tint) {
    return QIcon(new TintedIconEngine(name, std::move(colors), tint));
}

} // namespace fw
