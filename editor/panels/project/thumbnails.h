#pragma once

#include "editor/model/project/open_project.h"

#include <QCache>
#include <QPixmap>
#include <QThreadPool>

namespace fw {

namespace gfx {
class Renderer;
}
struct ThumbnailSource;

/// Small pictures of the project's files. They are read on another thread, one at a time and with no queue: a view asks
/// for those that it paints, and paints again when one is `ready`. So none is made for a row that has scrolled by.
class Thumbnails final : public QObject {
    Q_OBJECT

public:
    Thumbnails(const OpenProject& project, const Registry& registry, QObject* parent);
    ~Thumbnails() override;

    /// Null until it is made, and for a file that has none. An outdated one serves until the new one is ready.
    [[nodiscard]] QPixmap of(const ProjectEntry& file);
    [[nodiscard]] bool isBusy() const { return busy_; }

signals:
    void ready();

private:
    struct Cached {
        QPixmap picture;
        std::filesystem::file_time_type modified;
        int assetChanges;
    };

    [[nodiscard]] QImage draw(const ThumbnailSource& source);

    const OpenProject& project_;
    const Registry& registry_;
    QCache<QString, Cached> cache_{2000}; ///< By the file's full path.
    int assetChanges_ = 0;                ///< How often a file has changed that may show in another's picture.
    bool busy_ = false;
    std::optional<Result<std::unique_ptr<gfx::Renderer>>> renderer_;
    QThreadPool pool_;
};

} // namespace fw
