#pragma once

#include "editor/panels/viewport/document_render_scene.h"
#include "render/moment_render_scene.h"

namespace fw {
class PlaySession;
class Visibility;
} // namespace fw

namespace fw::gfx {

/// The render scene that a window shows: of its run if it has one, else of its document.
class RenderSceneSource final : public QObject {
    Q_OBJECT

public:
    RenderSceneSource(const SceneDocument& document, const PlaySession& session, const Visibility& visibility);

    /// Valid until the document or the run next changes.
    const RenderScene& current();
    [[nodiscard]] std::vector<Diagnostic> warnings() const;
    /// Reads models and textures again if any has changed on disk.
    void checkFiles();

signals:
    void changed();

private:
    void reload();
    void readVisibility();

    const SceneDocument& document_;
    const PlaySession& session_;
    const Visibility& visibility_;
    std::shared_ptr<Shapes> shapes_;
    std::shared_ptr<Shapes> runShapes_;
    std::optional<DocumentRenderScene> edited_;
    std::optional<MomentRenderScene> run_;
};

} // namespace fw::gfx
