#pragma once

#include "editor/panels/viewport/document_picture.h"
#include "render/moment_picture.h"

namespace fw {
class Workspace;
}

namespace fw::gfx {

/// The picture that a window shows: of its run if it has one, else of its document.
class PictureSource final : public QObject {
    Q_OBJECT

public:
    explicit PictureSource(Workspace& workspace);

    /// Valid until the document or the run next changes.
    const Picture& current();
    [[nodiscard]] std::vector<Diagnostic> warnings() const;
    /// Reads models and textures again if any has changed on disk.
    void checkFiles();

signals:
    void changed();

private:
    void startAfresh();

    Workspace& workspace_;
    std::shared_ptr<Shapes> shapes_;
    std::shared_ptr<Shapes> runShapes_;
    std::optional<DocumentPicture> document_;
    std::optional<MomentPicture> run_;
    Picture nothing_;
};

} // namespace fw::gfx
