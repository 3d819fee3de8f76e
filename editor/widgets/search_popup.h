#pragma once

#include "editor/widgets/theme.h"

#include <QPushButton>
#include <functional>

namespace fw {

struct SearchEntry {
    QString text;
    QString detail{}; ///< Dim, on the right.
    QIcon icon{};
    QString toolTip{};
    std::string key{}; ///< What choosing it gives.
};

/// A search need give no more than this: nobody scrolls further, and typing narrows it down.
inline constexpr std::size_t mostSearchEntries = 200;

using Search = std::function<std::vector<SearchEntry>(const QString& typed)>;

/// Opens a list below `anchor`, with a field to narrow it down. Enter or a click chooses.
void openSearchPopup(QWidget& anchor, Search search, std::function<void(const std::string& key)> chosen,
                     const QString& placeholder = QObject::tr("Search"));

/// Shows what is picked, cut to fit, with an arrow.
class PickerButton final : public QPushButton {
public:
    explicit PickerButton(const Theme& theme);

    void display(const QString& text, const QIcon& icon = {}, ThemeColor color = &ThemeColors::text);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& theme_;
    QString shown_;
    ThemeColor color_ = &ThemeColors::text;
};

} // namespace fw
