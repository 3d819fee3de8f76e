#include "editor/panels/viewport/viewport.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/viewport/axis_widget.h"
#include "editor/panels/viewport/camera_preview.h"
#include "editor/panels/viewport/draw_viewport.h"
#include "editor/panels/viewport/dropping.h"
#include "editor/panels/viewport/legend_strip.h"
#include "editor/panels/viewport/transform_gesture.h"
#include "editor/widgets/plain_text.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QPainter>

namespace fw::gfx {
namespace {

constexpr std::size_t maxFileWarnings = 3;

/// One under the other, from the top left.
void paintNotices(QPainter& painter, const Theme& theme, const QStringList& notices, int width) {
    const QFontMetrics metrics = painter.fontMetrics();
    QRect box(8, 8, 0, metrics.height() + 8);
    for (const QString& notice : notices) {
        const QString text = metrics.elidedText(notice.simplified(), Qt::ElideMiddle, width - 36);
        box.setWidth(metrics.horizontalAdvance(text) + 36);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.colors().panel);
        painter.drawRoundedRect(box, 4, 4);
        severityIcon(theme, Severity::Warning).paint(&painter, box.left() + 6, box.center().y() - 7, 16, 16);
        painter.setPen(theme.colors().text);
        painter.drawText(box.adjusted(28, 0, 0, 0), Qt::AlignVCenter, text);
        box.translate(0, box.height() + 4);
    }
}

bool lacksTransforms(const PlaySession& session) {
    return session.isTrace() && !session.history()->hasTransforms();
}

} // namespace

Viewport::Viewport(const ViewportContext& context, QWidget* parent)
    : QWidget(parent), context_(context), source_(context.document, context.session, context.visibility),
      gameInput_(context.session), renderer_(Renderer::create()), axes_(new AxisWidget(camera_, context.theme, this)),
      legend_(new LegendStrip(context.theme, this)), preview_(new CameraPreview(context, source_, this)),
      emptyMessage_(wrappedLabel()), hint_(new ElidedLabel({}, "dim")) {
    setObjectName("viewport");
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(160, 120);
    emptyMessage_->setObjectName("viewportEmptyMessage");
    emptyMessage_->setAlignment(Qt::AlignCenter);
    for (QLabel* label : {emptyMessage_, hint_}) {
        label->setParent(this);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    hint_->setAutoFillBackground(true);
    hint_->setContentsMargins(8, 3, 8, 3);
    connect(axes_, &AxisWidget::cameraMoved, this, &Viewport::cameraMoved);
    connect(preview_, &CameraPreview::pinChanged, this, &Viewport::layOutOverlays);
    connectSignals();
    connectCamera();
}

Viewport::~Viewport() {
    endPress();
}

void Viewport::connectSignals() {
    connect(&source_, &RenderSceneSource::changed, this, &Viewport::showChanges);
    connect(&context_.session, &PlaySession::historyReplaced, this, &Viewport::showAnotherRun);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, [this] {
        if (std::exchange(changedInRest_, false)) {
            invalidate();
        }
    });
    connect(&context_.selection, &Selection::changed, this, &Viewport::invalidate);
    connect(&context_.theme, &Theme::changed, this, &Viewport::invalidate);
    connect(&context_.session, &PlaySession::queueChanged, this, &Viewport::invalidate);
    connect(&context_.session, &PlaySession::aboutToStart, this, &Viewport::endPress);
    connect(&context_.session, &PlaySession::modeChanged, this, [this] {
        if (isRunning() && context_.session.canAct()) {
            setFocus();
        } else if (press_.onGizmo && !context_.session.canAct()) {
            QMetaObject::invokeMethod(this, &Viewport::endPress, Qt::QueuedConnection);
        }
        invalidate();
    });
    context_.navigator.setInsertionPoint([this] { return DVec3(insertionPoint(freeView(), camera_.target())); });
    connect(&context_.navigator, &Navigator::framingRequested, this, &Viewport::frameSelection);
    connect(&context_.document, &SceneDocument::aboutToBeReplaced, this, &Viewport::endPress);
}

void Viewport::setOptions(ViewOptions options) {
    options_ = std::move(options);
    hovered_.reset();
    invalidate();
}

QRectF Viewport::gameScreen() const {
    // Culling takes the screen to have this shape, so any other would show holes.
    const QSize screen = QSizeF(Camera::nominalScreenAspect, 1).scaled(size(), Qt::KeepAspectRatio).toSize();
    return QRect(QPoint(width() - screen.width(), height() - screen.height()) / 2, screen);
}

bool Viewport::isRunning() const {
    return context_.session.mode() == PlaySession::Mode::Playing;
}

bool Viewport::isThroughCameras() {
    return options_.gameCameras && !viewsOfCameras(renderScene(), gameScreen()).empty();
}

View Viewport::viewAt(QPointF pixel) {
    if (!isThroughCameras()) {
        return freeView();
    }
    const std::vector<CameraView> cameraViews = viewsOfCameras(renderScene(), gameScreen());
    const auto found = std::find_if(cameraViews.rbegin(), cameraViews.rend(), [&](const CameraView& cameraView) {
        return cameraView.view.area().contains(pixel);
    });
    return (found == cameraViews.rend() ? cameraViews.front() : *found).view;
}

const std::optional<Pivot>& Viewport::pivot() {
    if (!std::exchange(pivotKnown_, true)) {
        pivot_ = pivotOfSelection(context_, options_.localAxes || options_.tool == Tool::Scale);
    }
    return pivot_;
}

std::optional<Gizmo> Viewport::gizmo() {
    if (!renderer_ || options_.tool == Tool::Select || isThroughCameras()) {
        return std::nullopt;
    }
    const std::optional<Pivot>& place = pivot();
    return place && !freeView().isAtEye(place->position) ? std::optional(Gizmo(options_.tool, *place, freeView()))
                                                         : std::nullopt;
}

void Viewport::invalidate() {
    stale_ = true;
    pivotKnown_ = false;
    layOutOverlays();
    update();
}

void Viewport::cameraMoved() {
    stale_ = true;
    layOutOverlays();
    update();
    emit cameraChanged();
}

QString Viewport::emptyMessage() {
    if (!renderer_ || !drawingError_.isEmpty()) {
        const QString reason = renderer_ ? drawingError_ : toQString(renderer_.error().message);
        return tr("The scene cannot be drawn: %1.\n\nThe rest of the editor works as usual.").arg(reason);
    }
    if (lacksTransforms(context_.session)) {
        return tr("This trace does not say where its objects are, so there is nothing to draw.");
    }
    const bool empty = !context_.session.isActive() && context_.document.objectCount() == 0;
    return empty ? tr("Add an object from the Add menu, or drop a prefab, a model or an image here.") : QString();
}

QStringList Viewport::notices() {
    QStringList texts;
    if (options_.gameCameras && !isThroughCameras()) {
        texts << tr("No camera is enabled, so this is the free view");
    }
    const std::vector<Diagnostic> warnings = source_.warnings();
    for (const Diagnostic& warning : std::span(warnings).first(std::min(warnings.size(), maxFileWarnings))) {
        texts << toQString(warning.text());
    }
    if (warnings.size() > maxFileWarnings) {
        texts << tr("%1 more about models and textures").arg(warnings.size() - maxFileWarnings);
    }
    return texts;
}

void Viewport::layOutOverlays() {
    const bool drawn = renderer_ && !lacksTransforms(context_.session);
    axes_->move(width() - axes_->width() - 6, 6);
    axes_->setVisible(drawn && !camera_.isFlat() && !options_.gameCameras);

    const bool legendShown = drawn && context_.session.isActive() && options_.shows(Overlay::Legend) &&
                             !(options_.gameCameras && isRunning());
    if (legendShown) {
        legend_->setProfile(context_.session.profile());
        const int legendHeight = legend_->heightForWidth(width());
        legend_->setGeometry(0, height() - legendHeight, width(), legendHeight);
    }
    legend_->setVisible(legendShown);

    hint_->setText(camera_.isFlat()
                       ? tr("Middle- or right-drag pans · the wheel zooms · F frames")
                       : tr("Middle- or Alt-drag orbits, with Shift pans · right-drag and WASD fly · F frames"));
    const int hintHeight = hint_->sizeHint().height();
    hint_->setGeometry(0, height() - hintHeight, width(), hintHeight);
    hint_->setVisible(drawn && !navigated_ && !options_.gameCameras && !context_.session.isActive());

    const int footer = legendShown ? legend_->height() : (hint_->isHidden() ? 0 : hintHeight);
    preview_->layOutIn(rect().adjusted(0, 0, 0, -footer), drawn && options_.shows(Overlay::CameraPreview) &&
                                                              !options_.gameCameras && !context_.session.isTrace());

    emptyMessage_->setText(emptyMessage());
    emptyMessage_->setGeometry(24, 0, width() - 48, drawn ? height() / 2 : height());
    emptyMessage_->setVisible(!emptyMessage_->text().isEmpty());
}

void Viewport::draw() {
    Renderer& renderer = **renderer_;
    const RenderScene& shown = renderScene();
    const bool throughCameras = isThroughCameras();
    DrawContext drawContext{shown,    context_.session, context_.selection, context_.theme,
                            options_, throughCameras,   isRunning()};
    if (!isRunning()) { // In real time they would only flicker.
        drawContext.pending =
            pendingPoses(context_.session, press_.drag ? press_.drag->heldPoses() : std::span<const Pose>());
    }
    const std::vector<CameraView> cameraViews =
        throughCameras ? viewsOfCameras(shown, gameScreen()) : std::vector{cameraViewThrough(shown, freeView())};

    // Without a GPU, smooth edges wait until things stand still.
    const bool affordable = !renderer.isSoftware() || renderer.affordsShadows(shown.size());
    drawnAliased_ = affordable && renderer.isSoftware() && (isRunning() || press_.moved);
    const Canvas canvas{.size = size(),
                        .pixelRatio = devicePixelRatioF(),
                        .background = throughCameras ? QColor(gameBackground) : context_.theme.colors().viewport,
                        .antialiased = affordable && !drawnAliased_};
    image_ = {}; // The next one can then have its memory, which is quicker than fresh pages.
    auto image = drawViewport(renderer, drawContext, cameraViews, camera_.target(), canvas);

    notices_ = notices();
    image_ = image ? std::move(*image) : QImage();
    const QString error = image ? QString() : toQString(image.error().message);
    if (std::exchange(drawingError_, error) != error) {
        QMetaObject::invokeMethod(this, &Viewport::layOutOverlays, Qt::QueuedConnection);
    }
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    const bool rescaled = !image_.isNull() && image_.devicePixelRatio() != devicePixelRatioF();
    if (renderer_ && (std::exchange(stale_, false) || rescaled)) {
        QElapsedTimer drawing;
        drawing.start();
        draw();
        if (context_.session.isLive()) {
            rest_.start(static_cast<int>(std::clamp<qint64>(4 * drawing.elapsed(), 10, 500)));
        }
    }
    const Theme& theme = context_.theme;
    QPainter painter(this);
    if (image_.isNull()) {
        painter.fillRect(rect(), theme.colors().viewport);
        return;
    }
    painter.drawImage(0, 0, image_);
    if (isThroughCameras()) {
        for (const QRect& bar : QRegion(rect()) - gameScreen().toRect()) {
            painter.fillRect(bar, theme.colors().window);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintNotices(painter, theme, notices_, width() - axes_->width() - 20);
    if (press_.drag && press_.moved) {
        painter.translate(freeViewArea().topLeft());
        press_.drag->paint(painter);
        painter.resetTransform();
    }
    const bool gizmoHeld = press_.moved && press_.onGizmo;
    if (const auto handles = gizmoHeld ? std::nullopt : gizmo()) {
        handles->paint(painter, theme.colors(), hovered_);
    }
    paintDropMark(painter);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    stale_ = true;
    layOutOverlays();
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // In a drag, keys fly or cancel; an undo or a deletion would pull its objects away.
        if (press_.drag || gameInput_.claims(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
    } else if (event->type() == QEvent::KeyPress && isRunning() && handleKey(*static_cast<QKeyEvent*>(event))) {
        return true; // Or Tab would move the focus.
    } else if (event->type() == QEvent::WindowActivate) {
        source_.checkFiles();
    }
    return QWidget::event(event);
}

} // namespace fw::gfx
