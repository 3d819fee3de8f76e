#include "editor/panels/inspector/inspector_panel.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/edits/file_edits.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/inspector/object_page.h"
#include "editor/panels/inspector/project_files.h"
#include "editor/panels/inspector/settings_page.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/widgets.h"

#include <QApplication>
#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace fw {
namespace {

constexpr int pauseMilliseconds = 250; ///< Before the rest of a large selection is compared.
constexpr int playingMilliseconds = 100;

class InspectorPanel final : public QWidget {
public:
    explicit InspectorPanel(const InspectorContext& context)
        : context_(context), objects_(new ObjectPage(context)), settings_(new SettingsPage(context)) {
        layOut();
        setAcceptDrops(true);
        delay_.setSingleShot(true);
        connect(&delay_, &QTimer::timeout, this, &InspectorPanel::displayNextBatch);
        connect(&context.selection, &Selection::changed, this, &InspectorPanel::followSelection);
        connect(&context.document, &SceneDocument::changed, this, &InspectorPanel::refresh);
        connect(&context.scripts, &ScriptLibrary::fileChanged, this, &InspectorPanel::refresh);
        connect(&context.theme, &Theme::changed, this, &InspectorPanel::refresh);
        connect(&context.document, &SceneDocument::aboutToBeReplaced, this, &InspectorPanel::dropTyping);
        connect(views_, &QTabBar::currentChanged, this, [this] {
            dropTyping();
            refresh();
        });
        connect(&context.session, &PlaySession::modeChanged, this, &InspectorPanel::followMode);
        connect(&context.session, &PlaySession::momentChanged, this, &InspectorPanel::followRun);
        connect(&context.session, &PlaySession::queueChanged, this, &InspectorPanel::followRun);
        connect(&context.navigator, &Navigator::propertyRevealed, this, &InspectorPanel::reveal);
    }

    void addComponent() {
        showAuthored();
        if (objects_->addButton().isVisible()) {
            scrollTo(objects_->addButton());
            objects_->chooseComponentToAdd();
        } else {
            context_.notices.showStatus(
                tr("Select an object first. The parts of a prefab instance take no components."));
        }
    }

    void showAuthored() {
        views_->setCurrentIndex(context_.session.canAct() ? 1 : 0);
        context_.docks.show("inspector");
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void dragEnterEvent(QDragEnterEvent* event) override {
        // The window would open a file from the Project panel that narrowly misses its field.
        if (!assignableFiles(*event).isEmpty() || (event->source() != nullptr && event->mimeData()->hasUrls())) {
            acceptAsCopy(*event);
        }
    }

    void dropEvent(QDropEvent* event) override {
        acceptAsCopy(*event);
        if (const QStringList files = assignableFiles(*event); !files.isEmpty()) {
            context_.notices.report(assignFiles(context_.document, editableSelection(context_), files));
        } else {
            context_.notices.showStatus(tr("Drop it on a field that takes such a file."));
        }
    }

    /// In reading order. Qt's own order is that of creation, and rows are made as they are first needed.
    bool focusNextPrevChild(bool next) override {
        QList<QWidget*> stops = scroll_->findChildren<QWidget*>();
        stops.removeIf([this](const QWidget* it) {
            return !it->isVisible() || !it->isEnabled() || it->window() != window() || it->focusProxy() != nullptr ||
                   (it->focusPolicy() & Qt::TabFocus) == 0;
        });
        // Widgets of one row differ a little in height, so rows are told apart by the widget that holds them.
        const auto placeOf = [this](const QWidget* it) {
            const QWidget* row = it->parentWidget()->height() < 2 * it->height() ? it->parentWidget() : it;
            return std::pair(row->mapTo(this, QPoint()).y(), it->mapTo(this, QPoint()).x());
        };
        std::ranges::sort(stops, {}, placeOf);
        const qsizetype from = stops.indexOf(QApplication::focusWidget());
        QWidget* to = from < 0 ? nullptr : stops.value(from + (next ? 1 : -1));
        if (to == nullptr) {
            return QWidget::focusNextPrevChild(next);
        }
        to->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
        return true;
    }

private:
    void layOut() {
        views_->setObjectName("inspectorViews");
        views_->setAccessibleName(tr("What the inspector shows"));
        views_->addTab(tr("This moment"));
        views_->addTab(tr("As authored"));
        views_->setTabToolTip(0, tr("Edits are input for the coming frame, and leave the scene as it is"));
        views_->setTabToolTip(1, tr("Edits take effect in the next run, or with Replay with My Edits"));
        views_->hide();
        hint_->setObjectName("inspectorHint");

        auto* content = new QWidget;
        layOutColumn(content, {hint_, settings_, objects_}, {4, 4, 4, 4}, styleSpacing)->addStretch(1);
        scroll_->setAccessibleName(tr("Properties"));
        scroll_->setWidget(content);
        scroll_->setWidgetResizable(true);
        scroll_->setFrameShape(QFrame::NoFrame);
        scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroll_->setMinimumWidth(PropertyRow::labelWidth(*this) * 7 / 2);

        layOutColumn(this, {views_, scroll_});
    }

    [[nodiscard]] const Moment* shownMoment() const {
        return views_->currentIndex() == 0 ? context_.session.moment() : nullptr;
    }

    [[nodiscard]] QStringList assignableFiles(const QDropEvent& event) const {
        using enum ProjectFileKind;
        return objects_->isVisible() && shownMoment() == nullptr
                   ? draggedFiles(*event.mimeData(), {Script, Image, Model})
                   : QStringList();
    }

    /// Half-typed text was meant for what was shown until now.
    void dropTyping() {
        if (auto* field = dynamic_cast<TextField*>(focusWidget()); field != nullptr && field->isModified()) {
            field->revert();
        }
    }

    void followSelection() {
        dropTyping();
        const std::vector<ComponentKey> cards = objects_->shownComponents();
        refresh();
        // Keeping the scroll position lets the user compare one value across similar objects.
        if (cards != objects_->shownComponents()) {
            scroll_->verticalScrollBar()->setValue(0);
        }
    }

    void followMode() {
        if (views_->isHidden() == context_.session.canAct()) {
            dropTyping();
        }
        views_->setVisible(context_.session.canAct());
        if (views_->isHidden()) {
            views_->setCurrentIndex(0);
        }
        refresh();
    }

    void followRun() {
        const PlaySession::Mode mode = context_.session.mode();
        if (mode != PlaySession::Mode::Playing && mode != PlaySession::Mode::Replaying) {
            refresh();
        } else if (!delay_.isActive() && shownMoment() != nullptr) {
            delay_.start(playingMilliseconds);
        }
    }

    void refresh() {
        remaining_ = context_.selection.ids().size();
        displayNextBatch();
    }

    void displayNextBatch() {
        delay_.stop();
        if (!isVisible()) {
            return;
        }
        const Selection& selection = context_.selection;
        const Moment* moment = shownMoment();
        const bool sceneChanged = context_.session.canAct() && context_.session.history()->scenes().size() > 1;
        const Inspected subject =
            moment != nullptr ? Inspected::at(context_.session, context_.document.registry(), selection.current())
            : sceneChanged    ? Inspected::authored(context_.document, editableSelection(context_), remaining_)
                              : Inspected::authored(context_.document, selection.ids(), remaining_);
        if (subject.objects.empty()) {
            showWithoutObject(moment);
        } else {
            objects_->display(subject);
            settings_->hide();
            hint_->setText(tr("%L1 objects are selected. This is the last.").arg(selection.ids().size()));
            hint_->setVisible(moment != nullptr && selection.ids().size() > 1);
        }
        objects_->setVisible(!subject.objects.empty());
        remaining_ = subject.remaining;
        if (remaining_ > 0) {
            delay_.start(subject.continues ? 0 : pauseMilliseconds);
        }
    }

    void showWithoutObject(const Moment* moment) {
        const QString id = toQString(context_.selection.current());
        const SceneDocument& document = context_.document;
        const std::string otherScene = sceneOfOtherOrigin(context_, context_.selection.current());
        const Scene* running = moment != nullptr && context_.session.canAct() ? moment->scene() : nullptr;
        if (!id.isEmpty() && moment == nullptr && !document.scope().empty()) {
            hint_->setText(tr("The prefab %1 is open, and this object is not in it. Object > Back to Scene closes it.")
                               .arg(toQString(document.scope())));
        } else if (moment == nullptr && !otherScene.empty()) {
            const Moment& now = *context_.session.moment();
            hint_->setText(
                tr("%1 comes from %2. Change it under This moment and choose Keep, or open that scene, which ends the "
                   "run.")
                    .arg(objectText(now.history(), now.find(context_.selection.current())), toQString(otherScene)));
        } else if (!id.isEmpty()) {
            hint_->setText((moment != nullptr ? tr("%1 does not exist at this moment.")
                                              : tr("%1 is not in the scene. It was made by a run."))
                               .arg(id));
        } else {
            hint_->setText(tr("Select an object to see its components."));
        }
        hint_->show();
        const bool hasSettings = moment == nullptr ? document.homeScope().empty() : running != nullptr;
        settings_->setVisible(id.isEmpty() && hasSettings);
        if (running != nullptr) {
            settings_->display(running->settings, running->description, true);
        } else {
            settings_->display(document.settings(), document.description(), false);
        }
    }

    void reveal(const PropertyPlace& place) {
        if (!place.prefab.empty()) {
            showAuthored();
        }
        context_.docks.show("inspector");
        if (objects_->isVisible()) {
            QWidget* target = objects_->reveal(place);
            scrollTo(*target);
            if (place.rule >= 0) {
                target->setFocus(Qt::OtherFocusReason);
            }
        }
    }

    void scrollTo(QWidget& target) {
        // Each round settles one more level of the nested layouts.
        for (const QWidget* at = &target; at != this; at = at->parentWidget()) {
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
        const int top = target.mapTo(scroll_->widget(), QPoint()).y();
        scroll_->ensureVisible(0, top + target.height(), 0, 8);
        scroll_->ensureVisible(0, top, 0, 32);
    }

    const InspectorContext context_;
    QTabBar* views_ = new QTabBar;
    QScrollArea* scroll_ = new QScrollArea;
    QLabel* hint_ = noteLabel();
    ObjectPage* objects_;
    SettingsPage* settings_;
    QTimer delay_;
    std::size_t remaining_ = 0;
};

} // namespace

void installInspector(const InspectorContext& context) {
    auto* panel = new InspectorPanel(context);
    context.docks.add("inspector", QObject::tr("Inspector"), panel, DockPlace::Right);

    context.commands.menu(Menu::Object).addSeparator();
    QAction* addComponent = context.commands.add(
        Menu::Object, {"addComponent", QObject::tr("Add &Component…"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, "component"},
        [panel] { panel->addComponent(); });
    context.commands.menu(Menu::Edit).addSeparator();
    QAction* settings = context.commands.add(
        Menu::Edit, {"sceneSettings", QObject::tr("Scene Settings"), {}, "settings"}, [context, panel] {
            context.selection.clear();
            panel->showAuthored();
        });
    requireScene(addComponent, context.session);
    const auto enable = [context, settings] {
        settings->setEnabled(!context.session.isTrace() && context.document.homeScope().empty());
    };
    QObject::connect(&context.session, &PlaySession::modeChanged, settings, enable);
    QObject::connect(&context.document, &SceneDocument::replaced, settings, enable);
}

} // namespace fw
