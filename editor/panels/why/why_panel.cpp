#include "editor/panels/why/why_panel.h"

#include "core/debug/why/why.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"

#include <QBoxLayout>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolButton>

namespace fw {
namespace {

class WhyPanel final : public SessionPanel {
public:
    explicit WhyPanel(const WhyContext& context)
        : SessionPanel(context.session, context.theme, 300), context_(context) {
        QHBoxLayout& bar = addBar();
        subject_->setObjectName("whySubject");
        bar.addWidget(subject_, 1);
        back_ = addButton(bar, "whyBack", "back", tr("Back to where you were before the last link"));
        text_->setObjectName("whyText");
        text_->setAccessibleName(tr("Answers"));
        text_->setOpenLinks(false);
        text_->setFrameShape(QFrame::NoFrame);
        text_->setMinimumHeight(40);
        text_->document()->setDocumentMargin(6);
        column().addWidget(text_);

        connect(&context.selection, &Selection::changed, this, &WhyPanel::invalidate);
        connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) { follow(url.path().toUInt()); });
        connect(back_, &QToolButton::clicked, this, &WhyPanel::goBack);
    }

private:
    struct Visit {
        Position position;
        ObjectId object;
    };

    void forgetRun() override {
        links_.clear();
        backStack_.clear();
    }

    void refresh() override {
        const Moment* moment = session().moment();
        const ObjectId id = context_.selection.current();
        const Serial object = moment != nullptr ? moment->find(id) : noObject;
        links_.clear();
        back_->setEnabled(!backStack_.empty());
        if (object == noObject) {
            subject_->clear();
            show(dim(moment == nullptr ? tr("During a run, select an object to learn why it is as it is, and why it "
                                            "did or did not get each call.")
                     : id.empty()      ? tr("Select an object to learn why it is as it is.")
                                       : tr("This run has no record of %1.").arg(toQString(id))));
            return;
        }
        subject_->setText(objectText(moment->history(), object) + " · " + positionText(*moment));
        QString html;
        std::string heading;
        for (const Answer& answer : explain(*moment, object)) {
            const bool newHeading = std::exchange(heading, answer.heading) != answer.heading;
            html +=
                "<p style='margin: 0 0 6px 0'>" + (newHeading ? "<b>" + dim(toQString(heading)) + "</b>&nbsp; " : "");
            for (const Phrase& phrase : answer.phrases) {
                html += htmlOf(phrase);
            }
            html += "</p>";
        }
        show(html);
    }

    [[nodiscard]] QString dim(const QString& text) const {
        return "<span style='color: " + context_.theme.colors().dimText.name() + "'>" + text.toHtmlEscaped() +
               "</span>";
    }

    [[nodiscard]] QString htmlOf(const Phrase& phrase) {
        QString text = toQString(phrase.text).toHtmlEscaped();
        if (phrase.object == noObject && phrase.record == noSeq) {
            return text;
        }
        links_.push_back(phrase);
        // Only a link to another moment is underlined.
        return QString("<a href='link:%1' style='color: %2; text-decoration: %3'>%4</a>")
            .arg(QString::number(links_.size() - 1), context_.theme.colors().accent.name(),
                 phrase.record == noSeq ? "none" : "underline", text);
    }

    void show(const QString& html) {
        if (std::exchange(html_, html) != html) {
            const int scrolled = text_->verticalScrollBar()->value();
            text_->setHtml(html);
            if (std::exchange(shownObject_, context_.selection.current()) == shownObject_) {
                text_->verticalScrollBar()->setValue(scrolled);
            }
        }
    }

    void follow(std::size_t index) {
        if (index >= links_.size()) {
            return;
        }
        const Phrase link = links_[index];
        backStack_.push_back({session().moment()->position(), context_.selection.current()});
        if (link.record != noSeq) {
            context_.navigator.goToRecord(link.record);
        }
        context_.navigator.selectObject(link.object);
        invalidate();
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
    QTextBrowser* text_ = new QTextBrowser;
    QString html_;
    ObjectId shownObject_;
    std::vector<Phrase> links_;
    std::vector<Visit> backStack_;
};

} // namespace

void installWhyPanel(const WhyContext& context) {
    (new WhyPanel(context))->dock(context.docks, "why", QObject::tr("Why"), DockPlace::RightBelow);
    context.commands.add(Menu::Object, {"explain", QObject::tr("&Why?"), Qt::Key_F7, "help"},
                         [context] { context.docks.show("why"); });
}

} // namespace fw
