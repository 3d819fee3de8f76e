#pragma once

#include "render/list_builder.h"

class QPainter;

namespace fw::gfx {

/// Behind a game, whatever the editor's theme.
inline constexpr QRgb gameBackground = 0x2b303a;

/// One camera's part of the screen.
struct CameraView {
    View view;
    /// Null where nothing has been drawn by a run: then it shows all that is enabled.
    const CameraPass* pass = nullptr;
    // Its share of the pass: all, unless the camera changed on the way.
    std::span<const CameraPass::Drawn> meshes{};
    std::span<const Sketch> sketches{};
    bool continues = false; ///< It adds to the camera view before it.
};

/// One for each camera, and one more each time that it changed within its pass; in the order drawn.
/// None if there is no enabled camera.
[[nodiscard]] std::vector<CameraView> viewsOfCameras(const RenderScene& renderScene, const QRectF& screen);
/// Those of one camera. If that has no pass, as when its object is off, it shows all that is enabled.
[[nodiscard]] std::vector<CameraView> viewsOfCamera(const RenderScene& renderScene, RenderableIndex camera,
                                                    const QRectF& screen);
/// For a render scene without cameras.
[[nodiscard]] CameraView cameraViewThrough(const RenderScene& renderScene, const View& view);

/// What the game itself shows.
void addGame(ListBuilder& builder, const RenderScene& renderScene, const CameraView& cameraView);
/// The text that scripts drew, and the seams of a split screen.
void paintOverCameraViews(QPainter& painter, const std::vector<CameraView>& cameraViews);

} // namespace fw::gfx
