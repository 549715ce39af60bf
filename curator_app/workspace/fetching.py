"""Fetching articles by their ids, straight into a project."""

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.readers.reading import parse_articles
from curator_app.services.fetch import fetch_articles
from curator_app.services.fetch_ids import parse_ids
from curator_app.workspace.intake import Intake, Report
from curator_app.workspace.workspace import Workspace


def fetch_into(workspace: Workspace, pasted: str, progress: Progress = no_progress) -> Report:
    """The report's notes say, for each id, whether the full text or only the abstract came, and from where."""
    ids, unknown = parse_ids(pasted)
    intake = Intake(workspace, f"Fetch {ids[0] if len(ids) == 1 else f'{len(ids)} articles'}")
    report = intake.report
    report.problems += [f"{word} is not a PMID, PMCID or DOI." for word in unknown]
    for fetched in fetch_articles(ids, progress=progress, on_error=lambda error: report.problems.append(str(error))):
        try:
            articles = list(parse_articles(fetched.data, fetched.name))
        except CuratorError as error:
            report.problems.append(str(error))
            continue
        report.notes.append(fetched.summary)
        for article in articles:
            intake.add_article(article)
    return report
