#pragma once

#include "editor/panels/viewport/gizmo.h"

#include <QLineF>

namespace fw::test {

/// A pixel in the middle of those that grab the handle, of a gizmo that stands near `centre`. Null if none does.
[[nodiscard]] inline QPointF gripOf(const gfx::Gizmo& gizmo, gfx::Handle handle, QPointF centre) {
    constexpr int reach = static_cast<int>(gfx::Gizmo::lengthPixels) + 20;
    std::vector<QPointF> hits;
    QPointF sum;
    for (int y = -reach; y <= reach; y += 2) {
        for (int x = -reach; x <= reach; x += 2) {
            if (const QPointF pixel = centre + QPointF(x, y); gizmo.handleAt(pixel) == handle) {
                hits.push_back(pixel);
                sum += pixel;
            }
        }
    }
    if (hits.empty()) {
        return {};
    }
    const QPointF mean = sum / static_cast<qreal>(hits.size());
    return *std::min_element(hits.begin(), hits.end(), [&](QPointF one, QPointF other) {
        return QLineF(one, mean).length() < QLineF(other, mean).length();
    });
}

} // namespace fw::test
