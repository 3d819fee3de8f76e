#include "editor/panels/viewport/camera_preview.h"

#include "editor/model/base/qt_text.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"
#include "render/game_view.h"

#include <QPainter>

namespace fw::gfx {
namespace {

constexpr int previewHeaderPixels = 22;

} // namespace

CameraPreview::CameraPreview(const ViewportContext& context, RenderSceneSource& source, QWidget* parent)
    : QWidget(parent), context_(context), source_(source), name_(new ElidedLabel),
      pin_(iconButton(context.theme.icon("pin"), "pinPreview", tr("Keep this preview while others are selected"),
                      [] {})) {
    setObjectName("cameraPreview");
    setAccessibleName(tr("Camera preview"));
    setAttribute(Qt::WA_NoMousePropagation); // A click would select what lies behind it.
    setAttribute(Qt::WA_OpaquePaintEvent);
    pin_->setCheckable(true);
    pin_->setFocusPolicy(Qt::NoFocus);
    pin_->setFixedHeight(previewHeaderPixels - 2);
    layOutColumn(this, {layOutRow(nullptr, {{name_, 1}, pin_}, {6, 1, 1, 1})})->addStretch();
    hide();
    connect(pin_, &QToolButton::toggled, this, &CameraPreview::pinChanged);
    connect(&context.document, &SceneDocument::aboutToBeReplaced, this, [this] { pin_->setChecked(false); });
    connect(&source, &RenderSceneSource::changed, this, [this] {
        stale_ = true;
        update();
    });
}

bool CameraPreview::hasCamera(const ObjectId& id) {
    // Most objects have none, and asking them first spares bringing a large render scene up to date after each change.
    const Moment* moment = context_.session.moment();
    const SceneObject* object =
        moment != nullptr ? moment->info(moment->find(id)).origin.get() : context_.document.find(id);
    if (object == nullptr || std::ranges::count(object->components, "Camera", &ComponentData::type) == 0) {
        return false;
    }
    const RenderScene& renderScene = source_.current();
    const RenderableIndex index = renderScene.find(id);
    return index != noRenderable && renderScene[index].appearance->camera;
}

QString CameraPreview::cameraName() const {
    const Moment* moment = context_.session.moment();
    const SceneObject* object = context_.document.find(camera_);
    return toQString(moment != nullptr ? moment->info(moment->find(camera_)).name
                                       : (object != nullptr ? object->displayName() : camera_));
}

void CameraPreview::layOutIn(const QRect& room, bool wanted) {
    // A pinned camera that is gone, for this moment or for good, gives way to a selected one.
    const ObjectId selected = context_.selection.current();
    if (wanted && selected != camera_ && !(pin_->isChecked() && (hasCamera(camera_) || !hasCamera(selected)))) {
        camera_ = selected;
        stale_ = true;
        update();
    }
    const int pictureWidth = std::clamp(room.width() * 3 / 10, 144, 384) / 16 * 16;
    QRect place(0, 0, pictureWidth + 2, pictureWidth * 9 / 16 + previewHeaderPixels + 1);
    place.moveBottomRight(room.bottomRight() - QPoint(8, 8));
    const bool shown = wanted && room.contains(place) && hasCamera(camera_);
    if (shown) {
        stale_ = stale_ || place.size() != size();
        name_->setText(cameraName());
        setGeometry(place);
    }
    setVisible(shown);
}

QRect CameraPreview::picture() const {
    return rect().adjusted(1, previewHeaderPixels, -1, -1);
}

void CameraPreview::draw() {
    if (!renderer_) {
        renderer_ = Renderer::create();
    }
    image_ = {};
    if (!*renderer_ || !hasCamera(camera_)) {
        return;
    }
    Renderer& renderer = ***renderer_;
    const RenderScene& renderScene = source_.current();
    const auto cameraViews = viewsOfCamera(renderScene, renderScene.find(camera_), QRect({}, picture().size()));
    std::vector<DrawList> lists;
    for (const CameraView& cameraView : cameraViews) {
        ListBuilder builder(renderScene, cameraView.view, renderer.affordsShadows(renderScene.size()), cameraView.pass);
        addGame(builder, renderScene, cameraView);
        lists.push_back(builder.finish());
    }
    if (auto image = renderer.draw(lists, {picture().size(), devicePixelRatioF(), gameBackground})) {
        image_ = std::move(*image);
        QPainter painter(&image_);
        paintOverCameraViews(painter, cameraViews);
    }
}

void CameraPreview::paintEvent(QPaintEvent* /*event*/) {
    if (std::exchange(stale_, false)) {
        draw();
    }
    QPainter painter(this);
    painter.setPen(context_.theme.colors().border);
    painter.setBrush(context_.theme.colors().panel);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    painter.drawImage(picture().topLeft(), image_);
}

} // namespace fw::gfx
