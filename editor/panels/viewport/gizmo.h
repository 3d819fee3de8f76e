#pragma once

#include "editor/panels/viewport/view_options.h"
#include "editor/widgets/theme.h"
#include "render/space.h"

#include <QPolygonF>

class QPainter;

namespace fw::gfx {

struct Handle {
    /// `Screen` moves in the view's plane, turns about the line of sight, or scales evenly.
    enum class Kind : std::uint8_t { Screen, Plane, Axis };

    Kind kind = Kind::Screen;
    int axis = 0; ///< Of a plane, the one across it.

    bool operator==(const Handle&) const = default;
};

/// Where a gizmo stands.
struct Pivot {
    DVec3 position{0};
    glm::dmat3 axes{1}; ///< Each of length 1.
};

/// The handles of one tool as they lie on the screen. They have the same size at any distance.
class Gizmo {
public:
    static constexpr float lengthPixels = 88;

    Gizmo(Tool tool, const Pivot& pivot, const View& view);

    [[nodiscard]] std::optional<Handle> handleAt(QPointF pixel) const;

    void paint(QPainter& painter, const ThemeColors& colors, std::optional<Handle> lit) const;

private:
    struct Part {
        Handle handle;
        QPolygonF points;
        bool filled;
    };

    void addArms();
    void addRing(Handle handle, Vec3 normal, float radius);
    void addPart(Handle handle, const std::vector<Vec3>& offsets, bool filled); ///< In the gizmo's lengths.
    void paintTip(QPainter& painter, const QLineF& arm) const;

    Tool tool_;
    Vec3 centre_;
    glm::mat3 axes_;
    View view_;
    std::vector<Part> parts_; ///< If two are under the pointer, the earlier wins.
};

} // namespace fw::gfx
