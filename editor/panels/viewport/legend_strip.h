#pragma once

#include "editor/widgets/looks.h"

#include <QWidget>

namespace fw::gfx {

/// Each state as the viewport draws it, in as few rows as its width allows.
class LegendStrip final : public QWidget {
    Q_OBJECT

public:
    LegendStrip(const Theme& theme, QWidget* parent);

    void setProfile(const Profile& profile); ///< Takes its words, and leaves out the states that its engine lacks.
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] std::vector<QRect> placesFor(int width) const;

    const Theme& theme_;
    std::vector<std::pair<ShownState, QString>> entries_;
};

} // namespace fw::gfx
