//! Finds, in a declaration's syntax tree, the code that a pipeline without some feature cannot run, and marks it for
//! `gpu/shader.rs` to leave out. A driver would drop it too, but only after inlining it, which is much of the time that a
//! pipeline takes to build.

use std::collections::BTreeMap;
use std::ops::Range;
use wesl::syntax::{
    BinaryOperator, Expression, GlobalDeclaration, IfStatement, LiteralExpression, Statement, StatementNode,
    UnaryOperator,
};

/// The feature of a pipeline that has a graph's code in place of its stand-ins.
pub const JOINS_CODE: u32 = 1 << 30;
const END: &str = "\x01.";

fn only_with(features: u32) -> String {
    format!("\x01+{features} ")
}

/// By name.
pub type Constants = BTreeMap<String, u32>;

pub fn constant_of(declaration: &GlobalDeclaration) -> Option<(String, u32)> {
    let GlobalDeclaration::Declaration(item) = declaration else { return None };
    match item.initializer.as_deref()? {
        Expression::Literal(LiteralExpression::AbstractInt(value)) => Some((item.ident.to_string(), *value as u32)),
        _ => None,
    }
}

struct Marker<'a> {
    text: &'a str,
    constants: &'a Constants,
    /// Each with the byte that it goes before. Those at one byte are in order.
    marks: Vec<(usize, String)>,
}

fn span_of(statements: &[StatementNode]) -> Option<Range<usize>> {
    Some(statements.first()?.span().range().start..statements.last()?.span().range().end)
}

impl Marker<'_> {
    fn value(&self, expression: &Expression) -> u32 {
        match expression {
            Expression::TypeOrIdentifier(name) => self.constants[&*name.ident.name()],
            Expression::Binary(either) if either.operator == BinaryOperator::BitwiseOr => {
                self.value(&either.left) | self.value(&either.right)
            }
            _ => panic!("`has` takes the names of features, not {expression}"),
        }
    }

    /// Features without all of which `condition` is sure to be `outcome`.
    fn decided_by(&self, condition: &Expression, outcome: bool) -> Option<u32> {
        let deciding = if outcome { BinaryOperator::ShortCircuitOr } else { BinaryOperator::ShortCircuitAnd };
        match condition {
            Expression::FunctionCall(call) if !outcome && *call.ty.ident.name() == "has" => {
                Some(self.value(&call.arguments[0]))
            }
            Expression::Unary(not) if not.operator == UnaryOperator::LogicalNegation => {
                self.decided_by(&not.operand, !outcome)
            }
            Expression::Binary(both) if both.operator == deciding => {
                self.decided_by(&both.left, outcome).or(self.decided_by(&both.right, outcome))
            }
            _ => None,
        }
    }

    fn block(&mut self, statements: &[StatementNode], needs: Option<u32>) {
        let marked = span_of(statements).zip(needs);
        self.marks.extend(marked.clone().map(|(span, needs)| (span.start, only_with(needs))));
        for (index, statement) in statements.iter().enumerate() {
            let guard = self.guard(statement);
            self.statement(statement);
            if guard.is_some() {
                self.block(&statements[index + 1..], guard);
                break;
            }
        }
        self.marks.extend(marked.map(|(span, _)| (span.end, END.into())));
    }

    /// Without its feature, `if !has(FEATURE) { return …; }` is its bare block, and nothing follows that.
    fn guard(&mut self, statement: &StatementNode) -> Option<u32> {
        let Statement::If(IfStatement { if_clause, else_if_clauses, else_clause: None, .. }) = statement.node() else {
            return None;
        };
        let returns = matches!(if_clause.body.statements.last()?.node(), Statement::Return(_));
        let needs = self.decided_by(&if_clause.expression, true).filter(|_| returns && else_if_clauses.is_empty())?;
        let start = statement.span().range().start;
        self.marks.extend([(start, only_with(needs)), (start + self.text[start..].find('{')?, END.into())]);
        Some(needs)
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::If(choice) => {
                let others = choice.else_if_clauses.iter().map(|clause| (&clause.expression, &clause.body));
                for (condition, body) in
                    [(&choice.if_clause.expression, &choice.if_clause.body)].into_iter().chain(others)
                {
                    self.block(&body.statements, self.decided_by(condition, false));
                }
                choice.else_clause.iter().for_each(|clause| self.block(&clause.body.statements, None));
            }
            Statement::Switch(choice) => choice.clauses.iter().for_each(|case| self.block(&case.body.statements, None)),
            Statement::Compound(body) => self.block(&body.statements, None),
            Statement::Loop(repeat) => self.block(&repeat.body.statements, None),
            Statement::For(repeat) => self.block(&repeat.body.statements, None),
            Statement::While(repeat) => self.block(&repeat.body.statements, None),
            _ => {}
        }
    }
}

/// `declaration` is the tree of `text`.
pub fn marked(text: &str, declaration: &GlobalDeclaration, is_stand_in: bool, constants: &Constants) -> String {
    match declaration {
        _ if is_stand_in => format!("\x01-{JOINS_CODE} {text}{END}"),
        // Each pipeline declares its own.
        GlobalDeclaration::Declaration(item) if *item.ident.name() == "FEATURES" => String::new(),
        GlobalDeclaration::Function(function) => {
            let mut marker = Marker { text, constants, marks: Vec::new() };
            marker.block(&function.body.statements, None);
            let mut text = text.to_owned();
            marker.marks.iter().rev().for_each(|(at, mark)| text.insert_str(*at, mark));
            text
        }
        _ => text.into(),
    }
}
