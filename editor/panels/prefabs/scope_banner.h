#pragma once

#include "editor/shell/workspace.h"

#include <QFrame>

class QLabel;

namespace fw {

/// Says that a prefab is being edited, and leads back to the scene as it was left.
class ScopeBanner final : public QFrame {
public:
    explicit ScopeBanner(Workspace& workspace);

    void leave();

private:
    void refresh();

    Workspace& workspace_;
    QLabel* text_;
    ObjectId selectedInScene_;
};

} // namespace fw
