"""The fragments that recur in GO's names, and the other ways in which English says them."""

SPELLINGS = {
    "regulation": "modulation, control, regulator, modulator, govern",
    "positive regulation": "upregulation, up regulation, activation, stimulation, promote, enhance, induction, increase",
    "negative regulation": "downregulation, down regulation, inhibition, suppression, repression, block, prevent",
    "development": "formation, generation, genesis, developmental, creation, establishment",
    "morphogenesis": "formation",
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
    "pattern specification": "patterning",
    "pattern formation": "patterning",
    "perception": "sensation, sense",
    "clearance": "removal",
    "transmembrane transporter": "transporter, carrier",
    "complex": "holoenzyme",
}  # fmt: skip
"""Each pattern as GO's names have it, and its other spellings."""

ADJECTIVES = {
    "heart": "cardiac", "lung": "pulmonary", "kidney": "renal", "liver": "hepatic", "eye": "ocular",
    "camera-type eye": "eye, ocular", "skin": "cutaneous", "bone": "osseous", "brain": "cerebral", "stomach": "gastric",
    "nose": "nasal", "tooth": "dental, teeth", "spleen": "splenic", "thymus": "thymic", "pancreas": "pancreatic",
    "blood vessel": "vascular, vessel", "vasculature": "vascular", "nervous system": "neural, neurological",
    "neuron": "neural, nerve cell", "male gonad": "testis, testicular", "female gonad": "ovary, ovarian",
    "uterus": "uterine", "placenta": "placental", "retina": "retinal", "cornea": "corneal", "artery": "arterial",
    "epidermis": "epidermal", "hippocampus": "hippocampal", "embryo": "fetal", "erythrocyte": "red blood cell, erythroid",
    "glial cell": "glia", "skeletal system": "skeletal", "digestive tract": "gut, intestinal", "animal organ": "organ",
    "calcium ion": "Ca2+, calcium, Ca", "calcium": "Ca2+", "potassium": "K+", "sodium": "Na+", "proton": "H+",
    "plasma membrane": "cell membrane", "endoplasmic reticulum": "ER", "fat cell": "adipocyte",
}  # fmt: skip
"""Entities that articles often name by an adjective or a commoner word."""

FILLERS = (
    "process",
    "pathway",
    "event",
    "activity",
    "cell",
    "protein",
    "stage",
    "phase",
    "reaction",
    "function",
    "system",
)
"""Words that may stand beside a mention, or inside it, and change nothing."""

OMISSIONS = (
    "activity", "process", "pathway", "complex", "cell", "protein", "receptor", "ion", "stimulus", "mediated",
    "receptor pathway", "mediated pathway", "transmembrane activity", "cell population", "system", "multicellular organism",
    "anatomical structure", "biological process", "phase", "region", "dna", "rna", "gene", "tissue",
)  # fmt: skip
"""Words of a name that writers commonly leave out."""
