#pragma once

#include "editor/panels/prefabs/prefabs_context.h"

#include <QFrame>

class QLabel;

namespace fw {

/// Says that a prefab is being edited, and leads back to the scene as it was left.
class ScopeBanner final : public QFrame {
public:
    explicit ScopeBanner(const PrefabsContext& context);

    void leave();

private:
    void refresh();

    const PrefabsContext context_;
    QLabel* text_;
    ObjectId selectedInScene_;
};

} // namespace fw
