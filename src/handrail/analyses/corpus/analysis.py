"""This analysis, as the list of analyses takes it."""

from handrail.analyses.corpus.findings import filed_cause_headlines
from handrail.analyses.corpus.groups import corpus_groups
from handrail.analyses.corpus.results import WithCorpus as WithCorpus
from handrail.analyses.corpus.section import corpus_methods, corpus_section
from handrail.analyses.corpus.settings import CorpusKeys
from handrail.analyses.corpus.stage import corpus_files, describe_corpus, report_counts
from handrail.analyses.interface import Analysis
from handrail.analyses.risk.equations import design_techniques

CORPUS = Analysis(
    keys=CorpusKeys,
    check=report_counts,
    stage=describe_corpus,
    inputs=corpus_files,
    groups=corpus_groups,
    sections={30: corpus_section},
    headlines=filed_cause_headlines,
    methods={"Data.": corpus_methods},
    techniques={"Data.": design_techniques},
)
