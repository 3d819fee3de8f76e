#pragma once

#include "editor/window/workspace.h"

#include <QFrame>

namespace fw {

class ElidedLabel;

/// Says that a prefab is being edited, and leads back to the scene as it was left.
class ScopeBanner final : public QFrame {
public:
    explicit ScopeBanner(Workspace& workspace);

    void leave();

private:
    void refresh();

    Workspace& workspace_;
    ElidedLabel* text_;
    ObjectId selectedInScene_;
};

} // namespace fw
