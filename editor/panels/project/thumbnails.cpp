#include "editor/panels/project/thumbnails.h"

#include "core/base/text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/project/thumbnail_source.h"
#include "render/game_view.h"
#include "render/renderer.h"

namespace fw {

Thumbnails::Thumbnails(const OpenProject& project, const Registry& registry, QObject* parent)
    : QObject(parent), project_(project), registry_(registry) {
    pool_.setThreadPriority(QThread::LowPriority);
    connect(&project, &OpenProject::filesChanged, this, [this](const std::vector<std::string>& paths) {
        const auto mayShow = [this](const std::string& path) {
            const ProjectEntry* file = project_.listing().find(path);
            return file == nullptr || (file->kind != ProjectFileKind::Scene && file->kind != ProjectFileKind::Script);
        };
        assetChanges_ += std::ranges::any_of(paths, mayShow) ? 1 : 0;
    });
}

Thumbnails::~Thumbnails() {
    pool_.waitForDone();
}

QPixmap Thumbnails::of(const ProjectEntry& file) {
    if (!hasThumbnail(file.kind)) {
        return {};
    }
    const std::filesystem::path path = project_.folder() / pathFromUtf8(file.path);
    const Cached* cached = cache_.object(pathText(path));
    const Cached wanted{{}, file.modified, file.kind == ProjectFileKind::Image ? 0 : assetChanges_};
    const bool current =
        cached != nullptr && cached->modified == wanted.modified && cached->assetChanges == wanted.assetChanges;
    if (!current && !std::exchange(busy_, true)) {
        pool_.start([this, path, kind = file.kind, modified = wanted.modified, changes = wanted.assetChanges] {
            const auto finish = [this, path, modified, changes, source = readThumbnail(path, kind, registry_)] {
                cache_.insert(pathText(path), new Cached{QPixmap::fromImage(draw(*source)), modified, changes});
                busy_ = false;
                emit ready();
            };
            QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
        });
    }
    return cached != nullptr ? cached->picture : QPixmap();
}

/// On the window's thread, since not every driver can draw on another.
QImage Thumbnails::draw(const ThumbnailSource& source) {
    if (!source.list) {
        return source.image;
    }
    auto& renderer = renderer_ ? *renderer_ : renderer_.emplace(gfx::Renderer::create());
    if (!renderer || source.triangles > ((*renderer)->isSoftware() ? 150'000U : 2'000'000U)) {
        return {};
    }
    const auto image = (*renderer)->draw(
        {&*source.list, 1}, {.size = {thumbnailPixels, thumbnailPixels}, .background = gfx::gameBackground});
    return image ? *image : QImage();
}

} // namespace fw
