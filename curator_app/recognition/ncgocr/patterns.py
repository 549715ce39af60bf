"""The fragments that recur in GO's names, and the other ways in which English says them."""

PATTERNS = {
    "regulation": "modulation, control, regulator, modulator, govern",
    "positive regulation": "upregulation, up regulation, activation, stimulation, promote, enhance, induce, increase",
    "negative regulation": "downregulation, down regulation, inhibition, suppression, repression, block, prevent",
    "activation": "stimulation",
    "development": "formation, generation, genesis, creation, establishment",
    "morphogenesis": "formation",
    "generation": "production, formation",
    "specification": "establishment, determination",
    "determination": "establishment, specification",
    "pattern specification": "patterning",
    "pattern formation": "patterning",
    "assembly": "formation, biogenesis, generation",
    "disassembly": "breakdown, dissolution",
    "organization": "biogenesis, remodeling, reorganization",
    "biosynthetic process": "biosynthesis, synthesis, production, formation, generation",
    "catabolic process": "catabolism, degradation, breakdown, decay, turnover, digestion, hydrolysis",
    "metabolic process": "metabolism",
    "transport": "trafficking, translocation, transfer, movement, uptake",
    "import": "uptake, entry, influx",
    "export": "efflux, exit",
    "secretion": "release",
    "production": "synthesis, generation",
    "localization": "distribution, targeting, recruitment, positioning",
    "signaling pathway": "signaling, pathway, signal transduction, signaling cascade, cascade",
    "proliferation": "expansion",
    "migration": "movement, motility",
    "homeostasis": "balance",
    "adhesion": "attachment",
    "binding": "interaction, association",
    "perception": "sensation, sense",
    "clearance": "removal, phagocytosis, elimination",
    "engulfment": "uptake, ingestion, phagocytosis",
    "transmembrane transporter": "transporter, carrier",
    "complex": "holoenzyme",
}
"""Each pattern as GO's names have it, and its other spellings."""

ENTITIES = {
    "heart": "cardiac", "lung": "pulmonary", "kidney": "renal", "liver": "hepatic", "eye": "ocular",
    "camera-type eye": "eye, ocular", "skin": "cutaneous", "bone": "osseous", "brain": "cerebral", "stomach": "gastric",
    "nose": "nasal", "tooth": "dental, teeth", "spleen": "splenic", "thymus": "thymic", "pancreas": "pancreatic",
    "blood vessel": "vascular, vessel", "vasculature": "vascular", "nervous system": "neural, neurological",
    "neuron": "neural, nerve cell", "male gonad": "testis, testicular", "female gonad": "ovary, ovarian",
    "uterus": "uterine", "placenta": "placental", "retina": "retinal", "cornea": "corneal", "artery": "arterial",
    "epidermis": "epidermal", "hippocampus": "hippocampal", "embryo": "fetal", "olfactory": "odor, odorant",
    "erythrocyte": "red blood cell, erythroid", "glial cell": "glia", "fat cell": "adipocyte", "animal organ": "organ",
    "skeletal system": "skeletal", "digestive tract": "gut, intestinal", "dorsal/ventral": "dorsoventral",
    "anterior/posterior": "anteroposterior", "proximal/distal": "proximodistal", "gaseous": "gas",
    "calcium ion": "Ca2+, calcium, Ca", "calcium": "Ca2+", "potassium": "K+", "sodium": "Na+", "proton": "H+",
    "plasma membrane": "cell membrane", "endoplasmic reticulum": "ER", "triglyceride": "triacylglycerol",
    "receptor": "R, Rs", "glutamate receptor": "GluR", "glycine receptor": "GlyR", "acetylcholine receptor": "AChR",
}  # fmt: skip
"""Entities that articles often name by an adjective, a symbol or a commoner word."""

COMBINING_FORMS = {
    "kidney": "nephr", "liver": "hepat", "heart": "cardi", "heat": "therm", "muscle": "my", "tooth": "odont",
    "skin": "dermat", "cartilage": "chondr", "bone": "oste", "lipid": "lip", "eye": "ocul", "hair": "trich",
}  # fmt: skip
"""What stands for an entity before "-ogenesis"."""

PREFIXES = (
    "anti", "auto", "co", "de", "down", "hyper", "hypo", "inter", "intra", "micro", "non", "peri", "post", "pre", "re",
    "sub", "trans", "up",
)  # fmt: skip
"""Prefixes that are written with or without a hyphen."""

FILLERS = (
    "process", "pathway", "event", "activity", "cell", "protein", "stage", "phase", "reaction", "function", "system",
)  # fmt: skip
"""Words that may stand beside a mention, or inside it, and change nothing."""

SHORT_OMISSIONS = (
    "activity", "process", "pathway", "complex", "cell", "protein", "phase", "region", "DNA", "RNA",
    "biological process", "anatomical structure",
)  # fmt: skip
"""Words of a name that writers commonly leave out, even when only one other word remains."""

OMISSIONS = (
    *SHORT_OMISSIONS, "receptor", "ion", "stimulus", "mediated", "receptor pathway", "mediated pathway",
    "transmembrane activity", "cell population", "system", "tissue",
)  # fmt: skip
