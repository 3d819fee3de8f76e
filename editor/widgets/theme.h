#pragma once

#include <QColor>
#include <QHash>
#include <QIcon>
#include <QObject>

#include <array>
#include <memory>

namespace fw {

enum class ThemeKind : std::uint8_t { Dark, Light };

struct ThemeColors {
    QColor window; ///< Behind the docks, menus and toolbars.
    QColor panel;
    QColor field;  ///< Of what can be typed in, and of item views.
    QColor raised; ///< Of buttons and cards' headers.
    QColor hover;
    QColor border;
    QColor text;
    QColor dimText;
    QColor accent;
    QColor selection; ///< Behind selected rows and text.
    QColor success;
    QColor warning;
    QColor error;
    QColor special; ///< A violet, for whatever needs one more hue.
    QColor changed; ///< Behind a value that a step has just changed. Translucent.
    QColor axisX;
    QColor axisY;
    QColor axisZ;
    QColor viewport;
    QColor grid;

    [[nodiscard]] std::array<QColor, 3> axes() const { return {axisX, axisY, axisZ}; }
};

/// Names a colour without fixing the theme: `&ThemeColors::warning`.
using ThemeColor = QColor ThemeColors::*;

/// The application's look. Making one, or changing its kind, restyles every window.
///
/// Its style sheet knows the property `role`: a label can be `dim`, `heading`, `off`, `warning` or `error`; a frame
/// `card`, `cardHeader` or `banner`; a progress bar `thin`; a tool button `framed`.
class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(ThemeKind kind);

    [[nodiscard]] ThemeKind kind() const { return kind_; }
    void setKind(ThemeKind kind);
    [[nodiscard]] const ThemeColors& colors() const { return *colors_; }

    /// `resources/icons/NAME.svg`, sharp at any scale. It follows later changes of the theme, and is cheap to ask for.
    [[nodiscard]] QIcon icon(const QString& name, ThemeColor tint = &ThemeColors::text) const;

signals:
    void changed();

private:
    struct CachedIcon {
        ThemeColor tint;
        QIcon icon;
    };

    void apply();

    ThemeKind kind_;
    std::shared_ptr<ThemeColors> colors_; ///< Shared with the icons, which may outlive the theme.
    mutable QMultiHash<QString, CachedIcon> icons_;
};

void setRole(QWidget& widget, const char* role);
[[nodiscard]] QColor withAlpha(QColor color, int alpha);

} // namespace fw
