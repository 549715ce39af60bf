"""Annotation extensions: ``relation(id)`` units, joined by ``,`` (and) or ``|`` (or)."""

import re

from curator_app.annotations.relations import RELATION_IDS

# GAF's label and GPAD 2.0's id, for the relations that GO's parser knows. Those in GOREL occur in older annotations.
_NUMBERS = {
    "BFO": "has_part=51 occurs_in=66",
    "RO": """
        has_participant=57 coincident_with=2008 regulates_transport_of=2011 happens_during=2092 overlaps=2131
        regulates=2211 negatively_regulates=2212 positively_regulates=2213 capable_of_part_of=2216 has_agent=2218
        adjacent_to=2220 starts=2223 starts_with=2224 ends=2229 ends_with=2230 has_start_location=2231
        has_end_location=2232 has_input=2233 has_output=2234 results_in_development_of=2296
        results_in_formation_of=2297 results_in_morphogenesis_of=2298 results_in_maturation_of=2299
        transports_or_maintains_localization_of=2313 results_in_acquisition_of_features_of=2315 enabled_by=2333
        has_target_start_location=2338 has_target_end_location=2339 imports=2340 exports=2345
        results_in_commitment_to=2348 results_in_determination_of=2349 results_in_specification_of=2356
        causally_upstream_of=2411 causally_upstream_of_or_within=2418 involved_in_regulation_of=2428
        involved_in_positive_regulation_of=2429 involved_in_negative_regulation_of=2430 existence_overlaps=2490
        existence_starts_and_ends_during=2491 results_in_movement_of=2565 directly_regulates=2578
        directly_positively_regulates=2629 directly_negatively_regulates=2630 produced_by=3001
        has_primary_output=4008 has_primary_input=4009 acts_on_population_of=12003
    """,
    "GOREL": """
        has_regulation_target=15 stabilizes=18 not_happens_during=25 not_exists_during=26 exists_during=32
        regulates_o_transports_or_maintains_localization_of=38 occurs_at=501 activated_by=507 inhibited_by=508
        has_direct_input=752 has_output_o_axis_of=1002 regulates_o_has_output=1003 regulates_o_occurs_in=1004
        regulates_o_results_in_movement_of=1005 regulates_o_acts_on_population_of=1008
        regulates_o_results_in_acquisition_of_features_of=1010 regulates_o_has_agent=1011
        regulates_o_results_in_maturation_of=1012 regulates_o_has_participant=1016 results_in_division_of=1019
        regulates_o_results_in_commitment_to=1022 regulates_o_results_in_development_of=1023
        regulates_o_results_in_division_of=1024 regulates_o_results_in_formation_of=1025
        regulates_o_results_in_morphogenesis_of=1026 regulates_o_results_in_specification_of=1027
        regulates_o_has_input=1030 regulates_activity_of=98702 regulates_transcription_of=98788
        regulates_expression_of=98789 regulates_translation_of=98790
    """,
}
EXTENSION_IDS = RELATION_IDS | {
    label: f"{prefix}:{int(number):07}"
    for prefix, listing in _NUMBERS.items()
    for label, number in re.findall(r"(\w+)=(\d+)", listing)
}
RELATION_LABELS = {relation_id: label for label, relation_id in EXTENSION_IDS.items()}

UNIT = re.compile(r"(?<![\w:])([\w:]++)\((\w++:\w[\w.:-]*+)\)", re.ASCII)
"""Matches one unit; its groups are the relation and the id."""


def with_relation_ids(extensions: str) -> str:
    return UNIT.sub(lambda unit: f"{EXTENSION_IDS.get(unit[1], unit[1])}({unit[2]})", extensions)


def with_relation_labels(extensions: str) -> str:
    """A relation that has no label keeps its id."""
    if not extensions:
        return ""
    return UNIT.sub(lambda unit: f"{RELATION_LABELS.get(unit[1], unit[1])}({unit[2]})", extensions)
