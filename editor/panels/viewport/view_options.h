#pragma once

#include <cstdint>
#include <set>

namespace fw::gfx {

enum class Tool : std::uint8_t { Select, Move, Rotate, Scale };

enum class Overlay : std::uint8_t {
    Grid,
    Icons,
    Colliders,
    Hitboxes,
    Room,
    Frustums,
    PutBacks,
    Requests,
    Legend,
    CameraPreview
};

struct SnapSteps {
    double distance = 0.5;
    double degrees = 15;
    double scale = 0.1;
};

/// What the viewport's toolbar sets.
struct ViewOptions {
    Tool tool = Tool::Move;
    bool localAxes = false;
    bool snapping = false;
    SnapSteps snapSteps;
    bool gameCameras = false;
    std::set<Overlay> overlays{Overlay::Grid,     Overlay::Icons,  Overlay::Room,         Overlay::PutBacks,
                               Overlay::Requests, Overlay::Legend, Overlay::CameraPreview};

    [[nodiscard]] bool shows(Overlay overlay) const { return overlays.contains(overlay); }
};

} // namespace fw::gfx
