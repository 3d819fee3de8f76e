#include "editor/panels/why/why_panel.h"

#include "core/debug/why/why.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/panels/why/value_question.h"
#include "editor/panels/why/writes_page.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolButton>

namespace fw {
namespace {

/// Explains the selected object, or else, from a question about a value until it is closed, lists that value's writes.
class WhyPanel final : public SessionPanel {
public:
    explicit WhyPanel(const WhyContext& context)
        : SessionPanel(context.session, context.theme, 300), context_(context), question_(new ValueQuestion(context)),
          page_(context.theme) {
        QHBoxLayout& bar = addBar();
        subject_->setObjectName("whySubject");
        bar.addWidget(subject_, 1);
        back_ = addButton(bar, "whyBack", "back", tr("Back to where you were before the last link"));
        modules_ = addButton(bar, "whyModules", "script", tr("Show the state of the modules that scripts require"));
        again_ = addButton(bar, "whyAskAgain", "replay", tr("Ask again at the moment shown"));
        pin_ = addButton(bar, "whyPin", "plot", tr("Plot in the timeline"));
        pin_->setCheckable(true);
        close_ = addButton(bar, "whyClose", "close", tr("Close the list, and explain the selected object"));
        text_->setObjectName("whyText");
        text_->setAccessibleName(tr("Answers"));
        text_->setOpenLinks(false);
        text_->setFrameShape(QFrame::NoFrame);
        text_->setMinimumHeight(40);
        text_->document()->setDocumentMargin(6);
        column().addWidget(text_);
        column().addWidget(question_);

        connect(&context.selection, &Selection::changed, this, &WhyPanel::invalidate);
        connect(&context.pins, &Pins::changed, this, &WhyPanel::invalidate);
        connect(&context.session, &PlaySession::writesFound, this, &WhyPanel::openWrites);
        connect(text_, &QTextBrowser::anchorClicked, this, &WhyPanel::follow);
        connect(back_, &QToolButton::clicked, this, &WhyPanel::goBack);
        connect(modules_, &QToolButton::clicked, this, [this] {
            session().askWrites({{}, ValueAddress::Kind::Module, 0, {}});
        });
        connect(close_, &QToolButton::clicked, this, &WhyPanel::closeWrites);
        connect(again_, &QToolButton::clicked, this, [this] {
            if (asked_) {
                session().askWrites(asked_->value);
            }
        });
        connect(pin_, &QToolButton::clicked, this, [this](bool pinned) {
            if (asked_) {
                context_.pins.setPinned(asked_->value, pinned);
            }
        });
    }

    void closeWrites() {
        asked_.reset();
        invalidate();
    }

private:
    struct Visit {
        Position position;
        ObjectId object;
    };

    void forgetRun() override {
        page_ = LinkedPage(context_.theme);
        if (run_.isSameRun(session())) {
            std::erase_if(backStack_,
                          [&](const Visit& it) { return it.position.frame > session().player()->lastFrame(); });
        } else {
            backStack_.clear();
            asked_.reset();
        }
    }

    void openWrites() {
        const WritesAnswer* answer = session().writes();
        if (answer == nullptr || !question_->accepts(*answer)) {
            return;
        }
        const Moment& moment = *session().moment();
        const Serial object =
            answer->value.kind == ValueAddress::Kind::Module ? noObject : moment.find(answer->value.object);
        const LineState* line = session().line();
        asked_ = {answer->value,
                  object != noObject ? objectText(moment.history(), object) : toQString(answer->value.object),
                  toQString(answer->name),
                  positionText(moment) + (line != nullptr ? tr(" · line %1").arg(line->stop.source.line) : QString()),
                  moment.object(object).status.life == Life::Destroyed};
        context_.docks.show("why");
        invalidate();
        text_->verticalScrollBar()->setValue(0);
    }

    void refresh() override {
        const WritesAnswer* answer = session().writes();
        const bool answered = asked_ && answer != nullptr && answer->value == asked_->value;
        if (!answered && session().mode() != PlaySession::Mode::Replaying) {
            asked_.reset();
        }
        back_->setEnabled(!backStack_.empty());
        modules_->setVisible(session().canAct());
        for (QToolButton* button : {again_, pin_, close_}) {
            button->setVisible(asked_.has_value());
        }
        page_ = LinkedPage(context_.theme);
        if (!asked_) {
            explainSelection();
            show(context_.selection.current());
            return;
        }
        question_->hide();
        subject_->setText(asked_->value.path.empty() ? tr("Modules")
                                                     : tr("%1 of %2").arg(asked_->valueName, asked_->objectName));
        pin_->setVisible(asked_->value.kind != ValueAddress::Kind::Module); // A history does not hold those.
        pin_->setChecked(context_.pins.has(asked_->value));
        if (answered) {
            listWrites(page_, context_, *asked_, *answer);
        } else {
            page_.addDim(tr("Looking for the writes…"));
        }
        show({});
    }

    void explainSelection() {
        const Moment* moment = session().moment();
        const ObjectId id = context_.selection.current();
        const Serial object = moment != nullptr ? moment->find(id) : noObject;
        question_->setVisible(object != noObject);
        if (object == noObject) {
            subject_->clear();
            page_.addDim(moment == nullptr ? tr("During a run, select an object to learn why it is as it is, why it "
                                                "did or did not get each call, and who changed its values.")
                         : id.empty()      ? tr("Select an object to learn why it is as it is.")
                                           : tr("This run has no record of %1.").arg(toQString(id)));
            return;
        }
        subject_->setText(objectText(moment->history(), object) + " · " + positionText(*moment));
        std::string heading;
        for (const Answer& answer : explain(*moment, object)) {
            page_.beginParagraph();
            if (std::exchange(heading, answer.heading) != answer.heading) {
                page_.addHeading(toQString(heading));
            }
            for (const Phrase& phrase : answer.phrases) {
                addPhrase(phrase);
            }
        }
    }

    void addPhrase(const Phrase& phrase) {
        Navigator& navigator = context_.navigator;
        const QString text = toQString(phrase.text);
        if (phrase.record != noSeq) {
            page_.addMomentLink(text, [&navigator, record = phrase.record, object = phrase.object] {
                navigator.goToRecord(record);
                navigator.selectObject(object);
            });
        } else if (phrase.object != noObject) {
            page_.addLink(text, [&navigator, object = phrase.object] { navigator.goToObject(object); });
        } else {
            addWithSourceLinks(text);
        }
    }

    /// An answer cites a line as `(file:line)`. In a trace that opens the game's file.
    void addWithSourceLinks(const QString& text) {
        static const QRegularExpression cited(R"((?<=\()((?:[^()]|\([^()]*\))+\.\w+):(\d+)(?=\)))");
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match :
             cited.globalMatch(session().gameFolder().empty() ? QString() : text)) {
            page_.add(text.mid(done, match.capturedStart() - done));
            const Source source{.file = match.captured(1).toStdString(), .line = match.captured(2).toInt()};
            page_.addLink(match.captured(),
                          [&navigator = context_.navigator, source] { navigator.revealSource(source, {}); });
            done = match.capturedEnd();
        }
        page_.add(text.mid(done));
    }

    /// The text stays scrolled while it is about the same object, or about none.
    void show(const ObjectId& object) {
        const bool sameSubject = std::exchange(shownObject_, object) == object;
        if (std::exchange(html_, page_.html()) != page_.html()) {
            const int scrolled = text_->verticalScrollBar()->value();
            text_->setHtml(html_);
            text_->verticalScrollBar()->setValue(sameSubject ? scrolled : 0);
        }
    }

    void follow(const QUrl& url) {
        if (const LinkedPage::Follow go = page_.link(url)) {
            backStack_.push_back({session().moment()->position(), context_.selection.current()});
            go();
            invalidate();
        }
    }

    void goBack() {
        if (!backStack_.empty()) {
            const Visit visit = backStack_.back();
            backStack_.pop_back();
            context_.selection.select(visit.object);
            session().seek(visit.position);
        }
    }

    const WhyContext context_;
    QLabel* subject_ = new ElidedLabel({}, "heading");
    QToolButton* back_ = nullptr;
    QToolButton* modules_ = nullptr;
    QToolButton* again_ = nullptr;
    QToolButton* pin_ = nullptr;
    QToolButton* close_ = nullptr;
    QTextBrowser* text_ = new QTextBrowser;
    ValueQuestion* question_;
    LinkedPage page_;
    QString html_;
    ObjectId shownObject_;
    std::optional<AskedWrites> asked_;
    std::vector<Visit> backStack_;
    RunWatch run_;
};

} // namespace

void installWhyPanel(const WhyContext& context) {
    auto* panel = new WhyPanel(context);
    panel->dock(context.docks, "why", QObject::tr("Why"), DockPlace::RightBelow);
    context.commands.add(Menu::Object, {"explain", QObject::tr("&Why?"), Qt::Key_F7, "help"}, [context, panel] {
        panel->closeWrites();
        context.docks.show("why");
        context.docks.growToShare(*context.docks.find("why"), 42);
    });
}

} // namespace fw
